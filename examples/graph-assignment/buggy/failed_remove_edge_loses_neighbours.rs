//! hint: The contract says more about a failed call than what it returns.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        let mut neighbours = std::mem::take(&mut self.nodes[u].neighbours);
        if !neighbours.remove(&v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.nodes[u].neighbours = neighbours;
        self.unlink(v, u);
        Ok(())
    }
}
