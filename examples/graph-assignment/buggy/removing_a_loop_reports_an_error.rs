//! hint: Whatever can be added can be removed.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if self.unlink(u, v) && self.unlink(v, u) {
            Ok(())
        } else {
            Err(GraphError::NoSuchEdge)
        }
    }
}
