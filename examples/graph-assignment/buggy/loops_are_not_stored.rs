//! hint: Which pairs of arguments may add_edge be given?

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        if u != v {
            self.nodes[u].neighbours.insert(v);
            self.nodes[v].neighbours.insert(u);
        }
    }
}
