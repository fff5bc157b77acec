//! The red/blue method: add blue arcs wherever there is no red one, then let in some red arcs.
//!
//! The choices are a list of nodes, a list of blue arcs, a list of red arcs if a cycle is wanted,
//! and the order of the arcs. Any edit of them gives a graph with the same answer: an arc of the
//! wrong colour is left out or, if the request needs it, moves on to the next pair that will do.

use super::bits::{Bits, members};
use super::known::{KnownGraph, Sketch};
use super::reach::Reach;
use super::request::Counts;
use super::{Certificate, Pair, Shape, record, roll, shuffle};
use crate::Source;
use crate::collections::Lengths;

/// How many random pairs are tried before the table is searched.
const TRIES: usize = 8;
/// Up to this many nodes, a graph may be dense without being asked to.
const SMALL: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Blue,
    Red,
}

/// The most arcs that fit.
pub fn capacity(nodes: usize, has_cycle: bool) -> usize {
    if has_cycle {
        nodes * nodes
    } else {
        nodes * nodes.saturating_sub(1) / 2
    }
}

/// Draws a graph. A `guide` steers only the random choices, so that a failure can shrink out of
/// its shape.
pub fn draw(
    source: &mut Source,
    nodes: Lengths,
    arcs: Counts,
    has_cycle: bool,
    guide: Shape,
) -> KnownGraph {
    let mut unrecorded = Source::new(source.random.word());
    let plan = guide.sketch(&mut unrecorded, nodes.drawn, has_cycle);
    let labels = labels(source, nodes, guide.fixed_labels());
    let mut builder = Builder::new(labels.len());

    let (blue, red) = plan.map(|plan| (plan.blue, plan.red)).unzip();
    builder.draw_blue(source, arcs, has_cycle, blue);
    if has_cycle {
        builder.draw_red(source, arcs, red);
    }
    let mut graph = builder.finish().labelled(&labels);
    source.begin("the order of the arcs");
    shuffle(source, &mut graph.arcs);
    source.end();
    graph
}

/// A list item for each node, so that the shrinker can cut one out and renumber the rest.
fn labels(source: &mut Source, nodes: Lengths, fixed: usize) -> Vec<usize> {
    let mut labels = Vec::new();
    source.list(nodes, |source| {
        let node = labels.len();
        let back = roll(source, 0, node.saturating_sub(fixed));
        labels.push(node);
        labels.swap(node, node - record(source, 0, node, back));
    });
    labels
}

struct Builder {
    nodes: usize,
    reach: Reach,
    taken: Bits,
    blue: Vec<Pair>,
    red: Vec<Pair>,
}

impl Builder {
    fn new(nodes: usize) -> Builder {
        Builder {
            nodes,
            reach: Reach::new(nodes),
            taken: Bits::new(nodes),
            blue: Vec::new(),
            red: Vec::new(),
        }
    }

    fn draw_blue(
        &mut self,
        source: &mut Source,
        arcs: Counts,
        has_cycle: bool,
        plan: Option<Vec<Pair>>,
    ) {
        let reserved = usize::from(has_cycle);
        let most = capacity(self.nodes, false).min(arcs.most - reserved);
        // Each node and each blue arc brings at least one red arc, which can make up the number.
        let least = if has_cycle {
            arcs.least.saturating_sub(self.nodes).div_ceil(2)
        } else {
            arcs.least
        };
        let least = least.min(most);
        let floor = match roll(source, 0, 3) {
            0 if self.nodes <= SMALL => least,
            _ => arcs.least.saturating_sub(reserved).clamp(least, most),
        };
        let ceiling = match roll(source, 0, 3) {
            _ if !arcs.is_open => most,
            0 if self.nodes <= SMALL => most,
            _ => most.min(floor + 2 * self.nodes),
        };
        let drawn = plan
            .as_ref()
            .map_or_else(|| roll(source, floor, ceiling), Vec::len);
        self.draw_arcs(
            source,
            Colour::Blue,
            Lengths { least, most, drawn },
            plan,
            Self::any_pair,
        );
    }

    fn draw_red(&mut self, source: &mut Source, arcs: Counts, plan: Option<Vec<Pair>>) {
        let all: usize = (0..self.nodes)
            .map(|node| self.reach.above.count(node))
            .sum();
        let least = arcs.least.saturating_sub(self.blue.len()).max(1);
        let most = all.min(arcs.most - self.blue.len());
        // A loop or a second red arc makes a cycle easy to find, so most graphs get neither.
        let has_loops = roll(source, 0, 3) == 0;
        let spare = if has_loops { all } else { all - self.nodes };
        let drawn = match (&plan, roll(source, 0, 1)) {
            (None, 0) => roll(
                source,
                least,
                spare.min(least + 3 * self.nodes).clamp(least, most),
            ),
            _ => least,
        };
        let lengths = Lengths { least, most, drawn };
        let propose = if has_loops || self.blue.is_empty() {
            Self::any_pair
        } else {
            Self::pair_against_blue
        };
        self.draw_arcs(source, Colour::Red, lengths, plan, propose);
    }

    fn draw_arcs(
        &mut self,
        source: &mut Source,
        colour: Colour,
        lengths: Lengths,
        plan: Option<Vec<Pair>>,
        propose: fn(&Self, &mut Source) -> Pair,
    ) {
        let (mut plan, mut needed) = (plan.unwrap_or_default().into_iter(), lengths.least);
        source.list(lengths, |source| {
            let (tail, head) = plan.next().unwrap_or_else(|| {
                let mut tries = (0..TRIES).map(|_| propose(self, source));
                let found = tries.find(|&pair| self.is_free(pair, colour));
                found.unwrap_or_else(|| self.next_free(self.any_pair(source), colour))
            });
            let last = self.nodes - 1;
            let pair = (record(source, 0, last, tail), record(source, 0, last, head));
            if self.is_free(pair, colour) {
                self.add(pair, colour);
            } else if needed > 0 {
                self.add(self.next_free(pair, colour), colour);
            }
            needed = needed.saturating_sub(1);
        });
    }

    fn any_pair(&self, source: &mut Source) -> Pair {
        (
            roll(source, 0, self.nodes - 1),
            roll(source, 0, self.nodes - 1),
        )
    }

    /// A red arc that is not a loop: back to the tail of a blue arc from below its head.
    fn pair_against_blue(&self, source: &mut Source) -> Pair {
        let (tail, head) = self.blue[roll(source, 0, self.blue.len() - 1)];
        let nth = roll(source, 0, self.reach.below.count(head) - 1);
        let words = self.reach.below.row(head).iter().copied().enumerate();
        (words.flat_map(members).nth(nth).unwrap_or(head), tail)
    }

    fn is_free(&self, pair: Pair, colour: Colour) -> bool {
        !self.taken.get(pair.0, pair.1) && self.reach.is_red(pair) == (colour == Colour::Red)
    }

    /// The first free pair from this one on, going round the table.
    fn next_free(&self, (tail, head): Pair, colour: Colour) -> Pair {
        let flip = if colour == Colour::Red { 0 } else { u64::MAX };
        let in_row = |row: usize, start: usize| {
            let (red, taken) = (self.reach.above.row(row), self.taken.row(row));
            let words =
                (start / 64..self.taken.width).map(|at| (at, (red[at] ^ flip) & !taken[at]));
            let column = words
                .flat_map(members)
                .find(|column| (start..self.nodes).contains(column));
            column.map(|column| (row, column))
        };
        in_row(tail, head)
            .or_else(|| (1..=self.nodes).find_map(|step| in_row((tail + step) % self.nodes, 0)))
            .expect("no list is longer than its colour has pairs")
    }

    fn add(&mut self, pair: Pair, colour: Colour) {
        self.taken.set(pair.0, pair.1);
        match colour {
            Colour::Blue => {
                self.reach.add_blue(pair);
                self.blue.push(pair);
            }
            Colour::Red => self.red.push(pair),
        }
    }

    fn finish(self) -> Sketch {
        let certificate = match self.red.first() {
            None => Certificate::Order(self.reach.order(self.nodes)),
            Some(&arc) => Certificate::Cycle(self.reach.cycle(self.nodes, &self.blue, arc)),
        };
        Sketch {
            blue: self.blue,
            red: self.red,
            certificate,
        }
    }
}
