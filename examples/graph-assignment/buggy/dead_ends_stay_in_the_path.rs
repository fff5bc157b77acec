//! hint: Give the search some choices to make.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let mut seen = HashSet::new();
        let mut path = Vec::new();
        let mut stack = vec![from];
        while let Some(v) = stack.pop() {
            if !seen.insert(v) {
                continue;
            }
            path.push(self.nodes[v].label.clone());
            if v == to {
                return Some(path);
            }
            let mut next = Vec::from_iter(self.nodes[v].neighbours.iter().copied());
            next.sort_unstable();
            stack.extend(next.into_iter().rev());
        }
        None
    }
}
