//! hint: Give has_edge unusual pairs of arguments.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.id_pair(u, v)
            .is_some_and(|(u, v)| u == v || self.nodes[u].neighbours.contains(&v))
    }
}
