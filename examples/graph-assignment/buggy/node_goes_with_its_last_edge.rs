//! hint: What should remove_edge leave behind?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        for end in [u, v] {
            if self
                .nodes
                .get(end)
                .is_some_and(|node| node.neighbours.is_empty())
            {
                let node = self.nodes.remove(end);
                self.ids.remove::<T>(&node.label);
            }
        }
        Ok(())
    }
}
