//! hint: A repeated call may do harm that shows only later.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        if self.nodes[u].neighbours.contains(&v) {
            // A set cannot hold the second copy, so it waits in a slot that no label leads to.
            self.nodes.insert(Node {
                label: self.nodes[u].label.clone(),
                neighbours: HashSet::from_iter([u, v]),
            });
        }
        self.nodes[u].neighbours.insert(v);
        self.nodes[v].neighbours.insert(u);
    }

    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            if neighbour != v {
                self.unlink(neighbour, v);
            }
        }
        // Only copies of its edges still mention the node.
        if self.nodes.len() > self.ids.len() {
            self.nodes.retain(|_, node| !node.neighbours.contains(&v));
        }
        Ok(())
    }

    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if let Some(copy) = self.copy_of_edge(u, v) {
            self.nodes.remove(copy);
            return Ok(());
        }
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }

    fn copy_of_edge(&self, u: Id, v: Id) -> Option<Id> {
        if self.nodes.len() == self.ids.len() {
            return None;
        }
        let ends = HashSet::from_iter([u, v]);
        self.nodes
            .iter()
            .find(|(id, node)| node.neighbours == ends && self.ids[&node.label] != *id)
            .map(|(id, _)| id)
    }
}
