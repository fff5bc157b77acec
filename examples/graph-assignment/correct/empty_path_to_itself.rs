//! freedom: find_path(v, v) may be Some(vec![]) as well as Some(vec![v]).

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        if from == to {
            return Some(Vec::new());
        }
        let mut parents = Parents::from_iter([(from, from)]);
        let mut queue = VecDeque::from([from]);
        while let Some(v) = queue.pop_front() {
            if v == to || self.nodes[v].neighbours.contains(&to) {
                parents.insert(to, v);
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
