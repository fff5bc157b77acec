//! hint: What does add_node promise about a node that is already there?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_node(&mut self, v: T) {
        let v = self.id_or_insert(v);
        self.nodes[v].neighbours.clear();
    }
}
