//! hint: Does add_node work in graphs of every size?
//! weight: 2

const MAX_NODES: usize = 1_000;

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_node(&mut self, v: T) {
        if self.nodes.len() < MAX_NODES {
            self.id_or_insert(v);
        }
    }
}
