//! hint: What kind of graph is this?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        self.nodes[u].neighbours.insert(v);
    }
}
