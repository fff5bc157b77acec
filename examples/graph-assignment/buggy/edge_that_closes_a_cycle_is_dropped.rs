//! hint: Build graphs of more shapes.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        if u != v && self.find_path(&u, &v).is_some() {
            return;
        }
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        self.nodes[u].neighbours.insert(v);
        self.nodes[v].neighbours.insert(u);
    }
}
