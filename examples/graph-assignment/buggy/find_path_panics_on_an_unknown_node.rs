//! hint: find_path has an answer for any arguments.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = (self.ids[from], self.ids[to]);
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
