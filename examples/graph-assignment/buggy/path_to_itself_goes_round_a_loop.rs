//! hint: Check the rules for a path on unusual edges too.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        if self.nodes[from].neighbours.contains(&to) {
            let path = [from, to];
            return Some(path.iter().map(|&v| self.nodes[v].label.clone()).collect());
        }
        let mut parents = Parents::from_iter([(from, from)]);
        let mut queue = VecDeque::from([from]);
        while let Some(v) = queue.pop_front() {
            if v == to {
                return Some(self.trace_path(&parents, from, to));
            }
            for &neighbour in &self.nodes[v].neighbours {
                parents.entry(neighbour).or_insert_with(|| {
                    queue.push_back(neighbour);
                    v
                });
            }
        }
        None
    }
}
