//! hint: Search in graphs of more shapes, with and without an answer.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let mut path = self.path_back(from, from, to)?;
        path.reverse();
        Some(path)
    }

    fn path_back(&self, previous: Id, v: Id, to: Id) -> Option<Vec<T>> {
        if v == to {
            return Some(vec![self.nodes[v].label.clone()]);
        }
        for &next in &self.nodes[v].neighbours {
            if next == previous || next == v {
                continue;
            }
            if let Some(mut path) = self.path_back(v, next, to) {
                path.push(self.nodes[v].label.clone());
                return Some(path);
            }
        }
        None
    }
}
