//! freedom: When several paths are equally short, find_path may return any of them.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let mut parents = Parents::from_iter([(from, from)]);
        let mut queue = VecDeque::from([from]);
        while let Some(v) = queue.pop_front() {
            if v == to || self.nodes[v].neighbours.contains(&to) {
                parents.insert(to, v);
                return Some(self.trace_path(&parents, from, to));
            }
            // The solution's order, backwards, breaks every tie the other way.
            let neighbours = Vec::from_iter(&self.nodes[v].neighbours);
            for &neighbour in neighbours.into_iter().rev() {
                parents.entry(neighbour).or_insert_with(|| {
                    queue.push_back(neighbour);
                    v
                });
            }
        }
        None
    }
}
