//! freedom: A failed removal may return any GraphError, so check only that it is an error.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchNode)?;
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }
}
