//! hint: has_edge has an answer for any arguments.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.nodes[self.ids[u]].neighbours.contains(&self.ids[v])
    }
}
