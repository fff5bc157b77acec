//! hint: Some calls are meant to have no effect.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        if self.unlink(u, v) {
            self.unlink(v, u);
        } else {
            self.nodes[u].neighbours.insert(v);
            self.nodes[v].neighbours.insert(u);
        }
    }
}
