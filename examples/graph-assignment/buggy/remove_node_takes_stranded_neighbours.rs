//! hint: What should remove_node leave behind?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            if neighbour == v {
                continue;
            }
            self.unlink(neighbour, v);
            if self.nodes[neighbour].neighbours.is_empty() {
                let node = self.nodes.remove(neighbour);
                self.ids.remove::<T>(&node.label);
            }
        }
        Ok(())
    }
}
