//! freedom: find_path may return any path, not only the shortest.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let distances = self.distances_to(to);
        distances.get(&from)?;
        // Depth first, and always to the neighbour farthest from the goal.
        let mut parents = Parents::default();
        let mut stack = vec![(from, from)];
        while let Some((v, parent)) = stack.pop() {
            if parents.contains_key(&v) {
                continue;
            }
            parents.insert(v, parent);
            if v == to {
                return Some(self.trace_path(&parents, from, to));
            }
            let start = stack.len();
            stack.extend(self.nodes[v].neighbours.iter().map(|&next| (next, v)));
            stack[start..].sort_by_cached_key(|(next, _)| distances[next]);
        }
        None
    }

    /// Counts the edges between `to` and each node that it reaches.
    fn distances_to(&self, to: Id) -> HashMap<Id, usize, FixedState> {
        let mut distances = HashMap::from_iter([(to, 0)]);
        let mut queue = VecDeque::from([(to, 0)]);
        while let Some((v, distance)) = queue.pop_front() {
            for &neighbour in &self.nodes[v].neighbours {
                distances.entry(neighbour).or_insert_with(|| {
                    queue.push_back((neighbour, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }
}
