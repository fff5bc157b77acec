//! hint: Are all of your paths much alike?
//! weight: 2

const MAX_DEPTH: usize = 64;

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
                let path = self.trace_path(&parents, from, to);
                return (path.len() <= MAX_DEPTH).then_some(path);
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
