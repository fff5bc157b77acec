//! hint: Try remove_edge in a graph with more in it.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if !self.nodes[u].neighbours.contains(&v) {
            return Err(GraphError::NoSuchEdge);
        }
        for neighbour in std::mem::take(&mut self.nodes[u].neighbours) {
            self.unlink(neighbour, u);
        }
        Ok(())
    }
}
