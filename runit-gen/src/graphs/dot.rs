//! Writes a graph for Graphviz.

use super::reach::Reach;
use super::{KnownGraph, Pair};

/// With more nodes than this, the red arcs that were left out would hide the graph.
const SPARSE_ENOUGH: usize = 16;

impl KnownGraph {
    /// The graph in the DOT language. Its arcs are solid: blue, or red where they close a cycle.
    ///
    /// Up to 16 nodes, the red arcs that are not in the graph are dashed, apart from loops.
    pub fn dot(&self) -> String {
        let nodes = self.node_count();
        let is_red = |arc: &Pair| self.red.binary_search(arc).is_ok();
        let line = |(tail, head): Pair, style| format!("    {tail} -> {head} [{style}];\n");
        let mut text = String::from("digraph {\n");
        text.extend((0..nodes).map(|node| format!("    {node};\n")));
        for arc in &self.arcs {
            text += &line(
                *arc,
                if is_red(arc) {
                    "color=red"
                } else {
                    "color=blue"
                },
            );
        }
        if nodes <= SPARSE_ENOUGH {
            let mut reach = Reach::new(nodes);
            for &arc in self.arcs.iter().filter(|arc| !is_red(arc)) {
                reach.add_blue(arc);
            }
            let pairs = (0..nodes).flat_map(|tail| (0..nodes).map(move |head| (tail, head)));
            for arc in pairs.filter(|arc| arc.0 != arc.1 && reach.is_red(*arc) && !is_red(arc)) {
                text += &line(arc, "color=red, style=dashed, constraint=false");
            }
        }
        text + "}\n"
    }
}
