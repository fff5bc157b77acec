//! hint: When exactly may remove_node fail?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let id = *self.ids.get(v).ok_or(GraphError::NoSuchNode)?;
        if !self.nodes[id].neighbours.is_empty() {
            return Err(GraphError::NoSuchNode);
        }
        self.ids.remove(v);
        self.nodes.remove(id);
        Ok(())
    }
}
