//! A graph together with its answer.

use std::fmt;

use super::{Certificate, Pair};

/// The most arcs, and the most nodes of a cycle, that `Debug` lists.
const SHOWN: usize = 60;

/// A directed graph on the nodes `0..node_count()` that knows whether it has a cycle.
///
/// It may have loops, but no arc twice. As a test's parameter it has up to 101 nodes and any shape,
/// and it shrinks to a smaller graph whose answer is known in the same way.
#[derive(Clone, PartialEq, Eq)]
pub struct KnownGraph {
    nodes: usize,
    pub(super) arcs: Vec<Pair>,
    /// Those of the arcs that are red, sorted.
    pub(super) red: Vec<Pair>,
    certificate: Certificate,
}

impl KnownGraph {
    /// How many nodes there are, including those that no arc touches.
    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// Each arc as `(from, to)`, in shuffled order.
    pub fn arcs(&self) -> &[(usize, usize)] {
        &self.arcs
    }

    /// Whether the graph was built with a cycle. A loop counts as one.
    pub fn has_cycle(&self) -> bool {
        !self.red.is_empty()
    }

    /// The proof of [`has_cycle`](Self::has_cycle).
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }
}

/// One line, such as `3 nodes, arcs [0->1, 1->0], cycle [0, 1]`. Long lists are cut.
impl fmt::Debug for KnownGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.nodes == 1 { "" } else { "s" };
        let arcs = list(
            self.arcs
                .iter()
                .map(|(tail, head)| format!("{tail}->{head}")),
        );
        write!(f, "{} node{plural}, arcs [{arcs}], ", self.nodes)?;
        match &self.certificate {
            Certificate::Order(_) => f.write_str("no cycle"),
            Certificate::Cycle(cycle) => {
                write!(f, "cycle [{}]", list(cycle.iter().map(usize::to_string)))
            }
        }
    }
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let hidden = items.len().saturating_sub(SHOWN);
    let rest = (hidden > 0).then(|| format!("and {hidden} more"));
    Vec::from_iter(items.take(SHOWN).chain(rest)).join(", ")
}

/// A graph as it was built, before its nodes get their labels.
pub(super) struct Sketch {
    pub blue: Vec<Pair>,
    pub red: Vec<Pair>,
    pub certificate: Certificate,
}

impl Sketch {
    pub fn labelled(self, labels: &[usize]) -> KnownGraph {
        let Sketch {
            blue: mut arcs,
            mut red,
            mut certificate,
        } = self;
        for (tail, head) in arcs.iter_mut().chain(&mut red) {
            (*tail, *head) = (labels[*tail], labels[*head]);
        }
        let (Certificate::Order(nodes) | Certificate::Cycle(nodes)) = &mut certificate;
        nodes.iter_mut().for_each(|node| *node = labels[*node]);
        arcs.extend(&red);
        red.sort_unstable();
        KnownGraph {
            nodes: labels.len(),
            arcs,
            red,
            certificate,
        }
    }
}
