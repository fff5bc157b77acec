//! hint: Keep using a graph after it has shrunk.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    fn id_or_insert(&mut self, v: T) -> Id {
        if let Some(&id) = self.ids.get(&v) {
            return id;
        }
        let node = Node {
            label: v.clone(),
            neighbours: HashSet::default(),
        };
        let mut id = self.ids.len();
        match self.nodes.get_mut(id) {
            Some(slot) => *slot = node,
            None => id = self.nodes.insert(node),
        }
        self.ids.insert(v, id);
        id
    }
}
