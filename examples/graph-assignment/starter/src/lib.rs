//! An undirected graph. Leave this file as it is: the grader uses its own copy.

mod graph;

pub use graph::{Graph, GraphError};
