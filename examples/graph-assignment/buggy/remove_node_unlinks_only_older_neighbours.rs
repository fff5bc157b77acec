//! hint: The order in which a graph was built should not matter to a removal.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            if neighbour < v {
                self.unlink(neighbour, v);
            }
        }
        Ok(())
    }
}
