//! hint: Small graphs will not show this one.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    fn id_or_insert(&mut self, v: T) -> Id {
        *self.ids.entry(v).or_insert_with_key(|label| {
            let id = self.nodes.insert(Node {
                label: label.clone(),
                neighbours: HashSet::default(),
            });
            Id::from(id as u8)
        })
    }
}
