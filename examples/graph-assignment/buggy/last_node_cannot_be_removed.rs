//! hint: Try removals at the extremes of size.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        if self.nodes.len() <= 1 {
            return Err(GraphError::NoSuchNode);
        }
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            if neighbour != v {
                self.unlink(neighbour, v);
            }
        }
        Ok(())
    }
}
