//! hint: Each argument of add_edge can be new or known.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        if !self.has_node(&u) {
            self.add_node(u.clone());
        } else if !self.has_node(&v) {
            self.add_node(v.clone());
        }
        if let Some((u, v)) = self.id_pair(&u, &v) {
            self.nodes[u].neighbours.insert(v);
            self.nodes[v].neighbours.insert(u);
        }
    }
}
