//! hint: Read again what add_edge needs beforehand.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        if let Some((u, v)) = self.id_pair(&u, &v) {
            self.nodes[u].neighbours.insert(v);
            self.nodes[v].neighbours.insert(u);
        }
    }
}
