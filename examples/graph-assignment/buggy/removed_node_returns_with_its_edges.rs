//! hint: A label can be used more than once in the life of a graph.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes[v].neighbours.clone() {
            if neighbour != v {
                self.unlink(neighbour, v);
            }
        }
        Ok(())
    }

    fn id_or_insert(&mut self, v: T) -> Id {
        if let Some(&id) = self.ids.get(&v) {
            return id;
        }
        let id = self.revive(&v).unwrap_or_else(|| {
            self.nodes.insert(Node {
                label: v.clone(),
                neighbours: HashSet::default(),
            })
        });
        self.ids.insert(v, id);
        id
    }

    /// Puts a removed node back into its old slot.
    fn revive(&mut self, v: &T) -> Option<Id> {
        if self.nodes.len() == self.ids.len() {
            return None;
        }
        let (id, node) = self.nodes.iter().find(|(_, node)| node.label == *v)?;
        for neighbour in node.neighbours.clone() {
            self.nodes[neighbour].neighbours.insert(id);
        }
        Some(id)
    }
}
