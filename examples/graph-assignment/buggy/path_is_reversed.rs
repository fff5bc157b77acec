//! hint: Look inside the answer of find_path.

impl<T: Eq + Hash + Clone> Graph<T> {
    fn trace_path(&self, parents: &Parents, from: Id, to: Id) -> Vec<T> {
        let mut v = to;
        let mut path = vec![self.nodes[v].label.clone()];
        while v != from {
            v = parents[&v];
            path.push(self.nodes[v].label.clone());
        }
        path
    }
}
