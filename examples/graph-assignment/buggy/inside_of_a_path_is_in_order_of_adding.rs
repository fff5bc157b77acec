//! hint: Do your searches all follow the way that you built the graph?
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    fn trace_path(&self, parents: &Parents, from: Id, to: Id) -> Vec<T> {
        let mut path = vec![to];
        let mut v = to;
        while v != from {
            v = parents[&v];
            path.push(v);
        }
        path.reverse();
        if let [_, inside @ .., _] = &mut path[..] {
            inside.sort_unstable();
        }
        path.iter().map(|&v| self.nodes[v].label.clone()).collect()
    }
}
