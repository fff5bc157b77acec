//! hint: When should has_edge say no?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.id_pair(u, v).is_some_and(|(u, v)| {
            let near = &self.nodes[u].neighbours;
            near.contains(&v) || (u != v && !near.is_disjoint(&self.nodes[v].neighbours))
        })
    }
}
