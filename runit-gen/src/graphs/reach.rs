//! Which nodes reach which along blue arcs. That settles the red arcs, so they are never listed.

use std::cmp::Reverse;

use super::Pair;
use super::bits::Bits;

pub struct Reach {
    /// For each node, itself and all that it reaches.
    pub below: Bits,
    /// For each node, itself and all that reach it: the heads of its red arcs.
    pub above: Bits,
}

impl Reach {
    pub fn new(nodes: usize) -> Reach {
        let (mut below, mut above) = (Bits::new(nodes), Bits::new(nodes));
        for node in 0..nodes {
            below.set(node, node);
            above.set(node, node);
        }
        Reach { below, above }
    }

    pub fn is_red(&self, (tail, head): Pair) -> bool {
        self.above.get(tail, head)
    }

    /// Adds an arc that is not red.
    pub fn add_blue(&mut self, (tail, head): Pair) {
        if self.below.get(tail, head) {
            return;
        }
        // A node that already reached the head, or was reached from the tail, gains nothing.
        let starts = self.above.difference(tail, head);
        let ends = self.below.difference(head, tail);
        self.below.fill(&starts, &ends);
        self.above.fill(&ends, &starts);
    }

    /// An order in which blue arcs go forward: a tail reaches more nodes than its head does.
    pub fn order(&self, nodes: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..nodes);
        order.sort_by_cached_key(|&node| Reverse(self.below.count(node)));
        order
    }

    /// The cycle that a red arc closes, starting at its head.
    pub fn cycle(&self, nodes: usize, blue: &[Pair], (tail, head): Pair) -> Vec<usize> {
        let mut next = vec![tail; nodes];
        for &(from, to) in blue.iter().filter(|&&(_, to)| self.below.get(to, tail)) {
            next[from] = to;
        }
        std::iter::successors(Some(head), |&node| (node != tail).then(|| next[node])).collect()
    }
}
