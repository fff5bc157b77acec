//! hint: Try has_node on nodes that got there in different ways.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.ids
            .get(v)
            .is_some_and(|&v| !self.nodes[v].neighbours.is_empty())
    }
}
