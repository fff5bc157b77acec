//! hint: A path should be found wherever one exists.

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let mut parents = Parents::from_iter([(from, from)]);
        let mut v = from;
        while v != to {
            let neighbours = &self.nodes[v].neighbours;
            let unseen = neighbours.iter().filter(|&id| !parents.contains_key(id));
            let next = *neighbours.get(&to).or(unseen.min())?;
            parents.insert(next, v);
            v = next;
        }
        Some(self.trace_path(&parents, from, to))
    }
}
