//! hint: remove_node should cope with any node.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            self.unlink(neighbour, v);
        }
        Ok(())
    }
}
