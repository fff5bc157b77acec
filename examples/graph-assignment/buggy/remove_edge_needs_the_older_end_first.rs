//! hint: There is more than one way to name an edge.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if u > v || !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }
}
