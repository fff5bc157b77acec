//! hint: Remove nodes that have different kinds of edges.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        while let Some(&neighbour) = self.nodes[v].neighbours.iter().next() {
            if neighbour != v {
                self.unlink(neighbour, v);
                self.unlink(v, neighbour);
            }
        }
        self.nodes.remove(v);
        Ok(())
    }
}
