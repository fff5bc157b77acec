//! An undirected graph whose nodes are values of any hashable type; see [`Graph`].

mod graph;

pub use graph::{Graph, GraphError};
