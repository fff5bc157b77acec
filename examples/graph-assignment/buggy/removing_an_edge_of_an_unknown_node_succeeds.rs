//! hint: An edge can be absent for more than one reason.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let Some((u, v)) = self.id_pair(u, v) else {
            return Ok(());
        };
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }
}
