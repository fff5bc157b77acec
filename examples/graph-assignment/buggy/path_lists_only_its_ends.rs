//! hint: A path is more than where it begins and ends.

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
            if v == to {
                let mut path = vec![from, to];
                path.dedup();
                return Some(path.iter().map(|&v| self.nodes[v].label.clone()).collect());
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
