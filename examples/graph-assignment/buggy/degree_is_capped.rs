//! hint: A graph can be large in more than one way.
//! weight: 2

const MAX_DEGREE: usize = 32;

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        if [u, v]
            .iter()
            .all(|&end| self.nodes[end].neighbours.len() < MAX_DEGREE)
        {
            self.nodes[u].neighbours.insert(v);
            self.nodes[v].neighbours.insert(u);
        }
    }
}
