//! hint: Questions with the answer no belong in graphs that have edges, too.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let u = self.ids.get(u).copied().unwrap_or_default();
        let v = self.ids.get(v).copied().unwrap_or_default();
        self.nodes
            .get(u)
            .is_some_and(|node| node.neighbours.contains(&v))
    }
}
