//! hint: How is remove_edge meant to turn down a bad request?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = (self.ids[u], self.ids[v]);
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }
}
