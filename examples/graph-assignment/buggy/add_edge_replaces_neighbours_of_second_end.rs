//! hint: After a change, look at what was there before it.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        self.nodes[u].neighbours.insert(v);
        if u != v {
            self.nodes[v].neighbours = HashSet::from_iter([u]);
        }
    }
}
