//! hint: Build something big, then take it apart with care.
//! weight: 2

impl<T: Eq + Hash + Clone> Graph<T> {
    fn unlink(&mut self, u: Id, v: Id) -> bool {
        let neighbours = &mut self.nodes[u].neighbours;
        let was_there = neighbours.remove(&v);
        if neighbours.len() < neighbours.capacity() / 16 {
            *neighbours = neighbours.iter().copied().skip(1).collect();
        }
        was_there
    }
}
