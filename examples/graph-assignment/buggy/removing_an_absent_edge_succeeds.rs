//! hint: Look at what remove_edge returns.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        self.unlink(u, v);
        self.unlink(v, u);
        Ok(())
    }
}
