//! hint: Remove one edge from among edges of other kinds.
//! weight: 2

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
        for end in [u, v] {
            self.unlink(end, u);
            self.unlink(end, v);
        }
        Ok(())
    }
}
