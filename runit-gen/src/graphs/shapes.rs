//! The shapes that random arcs seldom make, each built in linear time from a handful of choices.

use super::known::{KnownGraph, Sketch};
use super::{Certificate, Pair, even, shuffle};
use crate::Source;
use crate::tape::Kind;

/// How a graph's arcs are laid out. Each shape comes with and without a cycle.
///
/// All but `RedBlue` take time and memory in proportion to their nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Random arcs. It can give any graph, but its cycles are mostly short.
    RedBlue,
    /// One path through every node. The cycle, if any, leads back from the far end to any node.
    Chain,
    /// One cycle through every node, or the same ring with one arc turned round.
    Ring,
    /// Diamonds in a row, where the paths double every three nodes. The cycle, if any, leads back
    /// from the far end to any node.
    Diamonds,
    /// A path from node 0, and a second path that it cannot reach, which holds the cycle, if any.
    Unreachable,
}

impl Shape {
    pub(super) const LINEAR: [Shape; 4] = [
        Shape::Chain,
        Shape::Ring,
        Shape::Diamonds,
        Shape::Unreachable,
    ];

    /// How many nodes, from node 0, keep their labels.
    pub(super) fn fixed_labels(self) -> usize {
        usize::from(self == Shape::Unreachable)
    }

    pub(super) fn least_nodes(self, has_cycle: bool) -> usize {
        if has_cycle {
            1 + self.fixed_labels()
        } else {
            0
        }
    }

    /// Draws a linear shape. One choice seeds the shuffles, so a huge graph shrinks in few steps.
    pub(super) fn draw(self, source: &mut Source, nodes: usize, has_cycle: bool) -> KnownGraph {
        let sketch = self
            .sketch(source, nodes, has_cycle)
            .expect("the request was checked");
        let seed = source.choice(Kind::Number, 0, u64::MAX.into(), |random| {
            random.word().into()
        });
        let mut labels = Vec::from_iter(0..nodes);
        if seed == 0 {
            return sketch.labelled(&labels);
        }
        let mut unrecorded = Source::new(seed as u64);
        shuffle(
            &mut unrecorded,
            &mut labels[self.fixed_labels().min(nodes)..],
        );
        let mut graph = sketch.labelled(&labels);
        shuffle(&mut unrecorded, &mut graph.arcs);
        graph
    }

    /// The arcs of a linear shape that has enough nodes. Each blue one leads to a higher node.
    pub(super) fn sketch(
        self,
        source: &mut Source,
        nodes: usize,
        has_cycle: bool,
    ) -> Option<Sketch> {
        if nodes < self.least_nodes(has_cycle) {
            return None;
        }
        let last = nodes.saturating_sub(1);
        let mut blue: Vec<Pair> = (0..last).map(|node| (node, node + 1)).collect();
        // The nodes that a cycle may start at.
        let mut starts = (0, last);
        match self {
            Shape::RedBlue => return None,
            Shape::Chain => {}
            Shape::Ring if has_cycle => starts = (0, 0),
            Shape::Ring => blue.extend((nodes > 2).then_some((0, last))),
            Shape::Diamonds => {
                for top in (0..last / 3).map(|diamond| 3 * diamond) {
                    blue[top + 1] = (top + 1, top + 3);
                    blue.push((top, top + 2));
                }
            }
            Shape::Unreachable if nodes < 2 => {}
            Shape::Unreachable => {
                let second = even(source, 1, last);
                blue.remove(second - 1);
                starts = (second, last);
            }
        }
        if !has_cycle {
            let certificate = Certificate::Order((0..nodes).collect());
            return Some(Sketch {
                blue,
                red: Vec::new(),
                certificate,
            });
        }
        let start = even(source, starts.0, starts.1);
        let mut next = vec![last; nodes];
        blue.iter().for_each(|&(tail, head)| next[tail] = head);
        let cycle = std::iter::successors(Some(start), |&node| (node != last).then(|| next[node]));
        Some(Sketch {
            blue,
            red: vec![(last, start)],
            certificate: Certificate::Cycle(cycle.collect()),
        })
    }
}
