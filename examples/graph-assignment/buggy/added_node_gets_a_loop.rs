//! hint: After add_node, check what should still be false.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_node(&mut self, v: T) {
        if !self.ids.contains_key(&v) {
            let v = self.id_or_insert(v);
            self.nodes[v].neighbours.insert(v);
        }
    }
}
