//! hint: After remove_node, ask about the nodes that remain.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        let mut others = Vec::from_iter(self.nodes.remove(v).neighbours);
        others.retain(|&neighbour| neighbour != v);
        for &neighbour in &others {
            self.unlink(neighbour, v);
        }
        if let [before, after] = others[..] {
            self.nodes[before].neighbours.insert(after);
            self.nodes[after].neighbours.insert(before);
        }
        Ok(())
    }
}
