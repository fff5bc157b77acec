//! hint: A label may be of any type that is Eq, Hash and Clone, even one of your own.
//! weight: 2

use std::hash::BuildHasher;

/// Up to this size, a scan stands in for the map.
const SCAN_SIZE: usize = 16;

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        if self.nodes.len() > SCAN_SIZE {
            return self.ids.contains_key(v);
        }
        let hasher = FixedState::default();
        let wanted = hasher.hash_one(v);
        self.nodes
            .iter()
            .any(|(_, node)| hasher.hash_one(&node.label) == wanted)
    }
}
