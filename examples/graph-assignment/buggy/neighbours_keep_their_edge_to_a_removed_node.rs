//! hint: What else should change when a node goes?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let Some(&u) = self.ids.get(u) else {
            return false;
        };
        let neighbours = &self.nodes[u].neighbours;
        match self.ids.get(v) {
            Some(v) => neighbours.contains(v),
            None => neighbours
                .iter()
                .any(|&id| self.nodes[id].label.borrow() == v),
        }
    }

    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        self.nodes[v].neighbours.clear();
        Ok(())
    }
}
