//! hint: Check each thing that the contract says about a path.

impl<T: Eq + Hash + Clone> Graph<T> {
    fn trace_path(&self, parents: &Parents, from: Id, to: Id) -> Vec<T> {
        let mut v = to;
        let mut path = Vec::new();
        while v != from {
            path.push(self.nodes[v].label.clone());
            v = parents[&v];
        }
        path.reverse();
        path
    }
}
