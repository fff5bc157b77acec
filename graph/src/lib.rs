//! Graphs whose nodes are values of any hashable type: the undirected [`Graph`] and the directed
//! [`Digraph`].

mod digraph;
mod graph;

pub use digraph::Digraph;
pub use graph::{Graph, GraphError};
