//! hint: add_edge should accept any two labels.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        let (first, second) = self.nodes.get2_mut(u, v).unwrap();
        first.neighbours.insert(v);
        second.neighbours.insert(u);
    }
}
