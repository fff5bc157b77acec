//! hint: Look at what remove_node returns.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        if let Some(v) = self.ids.remove(v) {
            for neighbour in self.nodes.remove(v).neighbours {
                if neighbour != v {
                    self.unlink(neighbour, v);
                }
            }
        }
        Ok(())
    }
}
