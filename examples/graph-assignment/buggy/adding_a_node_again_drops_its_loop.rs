//! hint: Mix add_node with every kind of edge.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_node(&mut self, v: T) {
        let v = self.id_or_insert(v);
        self.unlink(v, v);
    }
}
