//! Asking for a graph: its size, its answer and its shape, and whether they can all be met.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use super::red_blue::{self, capacity};
use super::{KnownGraph, Shape, record, roll};
use crate::collections::Lengths;
use crate::{Generate, Ranged, Source};

const NODE_LIMIT: usize = 50_000_000;
/// The method keeps three bits for each pair of nodes, which is 150 MB here.
const RED_BLUE_NODE_LIMIT: usize = 20_000;
const ARC_LIMIT: usize = 10_000_000;

/// Says which graphs to draw. Whatever is asked for still holds after shrinking.
///
/// ```
/// # use runit_gen::{Source, graphs::{Graphs, Shape}};
/// # let source = &mut Source::new(1);
/// let ring = Graphs::new().shape(Shape::Ring).nodes(500..=1000).cycle(true).draw(source);
/// assert!(ring.has_cycle() && ring.arcs().len() == ring.node_count());
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "call `draw` to get a graph"]
pub struct Graphs {
    nodes: Option<Counts>,
    arcs: Option<Counts>,
    has_cycle: Option<bool>,
    shape: Option<Shape>,
}

/// A range of sizes. One with no upper end is drawn from near its lower end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub least: usize,
    pub most: usize,
    pub is_open: bool,
}

impl Counts {
    #[track_caller]
    fn new(range: impl RangeBounds<usize> + Debug, what: &str, limit: usize) -> Counts {
        let Some((least, most)) = usize::ends(range.start_bound(), range.end_bound()) else {
            panic!("cannot draw a number of {what} from {range:?}, which is empty");
        };
        let is_open = range.end_bound() == Bound::Unbounded;
        assert!(
            if is_open { least } else { most } <= limit,
            "cannot draw a number of {what} from {range:?}, which passes the limit of {limit} or was negative"
        );
        Counts {
            least,
            most: most.min(limit),
            is_open,
        }
    }
}

impl Graphs {
    /// Small graphs of every shape, about half of them with a cycle.
    pub fn new() -> Graphs {
        Graphs::default()
    }

    /// Asks for a number of nodes in a range, such as `1..=100`.
    ///
    /// # Panics
    ///
    /// If the range is empty or goes past 50,000,000.
    #[track_caller]
    pub fn nodes(self, range: impl RangeBounds<usize> + Debug) -> Graphs {
        Graphs {
            nodes: Some(Counts::new(range, "nodes", NODE_LIMIT)),
            ..self
        }
    }

    /// Asks for a number of arcs in a range, which only [`Shape::RedBlue`] can give.
    ///
    /// # Panics
    ///
    /// If the range is empty or goes past 10,000,000.
    #[track_caller]
    pub fn arcs(self, range: impl RangeBounds<usize> + Debug) -> Graphs {
        Graphs {
            arcs: Some(Counts::new(range, "arcs", ARC_LIMIT)),
            ..self
        }
    }

    /// Asks for a cycle, or for none.
    pub fn cycle(self, has_cycle: bool) -> Graphs {
        Graphs {
            has_cycle: Some(has_cycle),
            ..self
        }
    }

    /// Asks for one shape.
    pub fn shape(self, shape: Shape) -> Graphs {
        Graphs {
            shape: Some(shape),
            ..self
        }
    }

    /// Draws a graph.
    ///
    /// # Panics
    ///
    /// If no graph meets the request, if a linear shape is asked for a number of arcs, or if more
    /// than 20,000 nodes are asked for without a linear shape.
    #[track_caller]
    pub fn draw(self, source: &mut Source) -> KnownGraph {
        let shape = self.shape.unwrap_or(Shape::RedBlue);
        let mut nodes = self.nodes.unwrap_or(Counts::new(.., "nodes", NODE_LIMIT));
        let arcs = self.arcs.unwrap_or(Counts::new(.., "arcs", ARC_LIMIT));
        if shape == Shape::RedBlue {
            let asked = if nodes.is_open {
                nodes.least
            } else {
                nodes.most
            };
            assert!(
                asked <= RED_BLUE_NODE_LIMIT,
                "cannot draw random arcs among {asked} nodes, since the limit is {RED_BLUE_NODE_LIMIT}; ask for a linear shape, such as `Shape::Chain`"
            );
            nodes.most = nodes.most.min(RED_BLUE_NODE_LIMIT);
        } else {
            assert!(
                self.arcs.is_none(),
                "cannot choose the number of arcs of `Shape::{shape:?}`, which follows from its nodes"
            );
        }
        let fewest = [false, true].map(|has_cycle| fewest_nodes(shape, nodes, arcs, has_cycle));
        let fixed = match (self.has_cycle, &fewest) {
            (None, [Ok(_), Ok(_)]) => None,
            (None, [Ok(_), Err(_)]) => Some(false),
            (None, [Err(_), Err(_)]) if nodes.most == 0 => Some(false),
            (None, [Err(_), _]) => Some(true),
            (asked, _) => asked,
        };
        if let Some(Err(reason)) = fixed.map(|has_cycle| &fewest[usize::from(has_cycle)]) {
            panic!("cannot draw {reason}");
        }
        let fewest = fewest.map(Result::unwrap_or_default);

        source.draw(None, |source| {
            let has_cycle = fixed.unwrap_or_else(|| bool::generate(source));
            let (least, most) = (fewest[usize::from(has_cycle)], nodes.most);
            let usual = if source.is_tired() {
                1
            } else {
                source.size as usize
            };
            let drawn = roll(
                source,
                least,
                if nodes.is_open {
                    most.min(least + usual)
                } else {
                    most
                },
            );
            if shape != Shape::RedBlue {
                let nodes = record(source, least, most, drawn);
                return shape.draw(source, nodes, has_cycle);
            }
            let is_mixed = self.shape.is_none() && self.arcs.is_none();
            let guide = Shape::LINEAR.get(roll(source, 0, 11)).filter(|_| is_mixed);
            let nodes = Lengths { least, most, drawn };
            red_blue::draw(source, nodes, arcs, has_cycle, *guide.unwrap_or(&shape))
        })
    }
}

/// The fewest nodes that meet a request, or what was asked for and why there is no such graph.
fn fewest_nodes(
    shape: Shape,
    nodes: Counts,
    arcs: Counts,
    has_cycle: bool,
) -> Result<usize, String> {
    let (needed, most) = (shape.least_nodes(has_cycle), nodes.most);
    if has_cycle && most == 0 {
        return Err("a cycle among no nodes".into());
    } else if has_cycle && arcs.most == 0 {
        return Err("a cycle with no arcs".into());
    } else if most < needed {
        return Err("a cycle that node 0 cannot reach with no other node".into());
    }
    let mut counts = nodes.least.max(needed)..=most;
    let fewest = counts.find(|&count| arcs.least == 0 || capacity(count, has_cycle) >= arcs.least);
    fewest.ok_or_else(|| {
        let kind = if has_cycle { "" } else { " without a cycle" };
        let room = capacity(most, has_cycle);
        format!(
            "{} arcs among {most} nodes{kind}, where at most {room} fit",
            arcs.least
        )
    })
}

impl Generate for KnownGraph {
    fn generate(source: &mut Source) -> Self {
        Graphs::new().draw(source)
    }
}
