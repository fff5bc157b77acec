//! Your graph. The contract is in handout.md.

// Replace this line with the pledge from the handout.

use std::borrow::Borrow;
use std::error::Error;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

/// An undirected graph whose nodes are values of type `T`.
#[derive(Clone, Debug)]
pub struct Graph<T> {
    // Replace this placeholder with your own fields.
    _nodes: PhantomData<T>,
}

#[allow(unused_variables)] // Remove this line once the methods are written.
impl<T: Eq + Hash + Clone> Graph<T> {
    /// Creates a graph with no nodes.
    pub fn new() -> Self {
        todo!()
    }

    /// Adds `v`, unless it is a node already.
    pub fn add_node(&mut self, v: T) {
        todo!()
    }

    /// Joins `u` and `v`, adding either if it is not a node yet.
    pub fn add_edge(&mut self, u: T, v: T) {
        todo!()
    }

    /// Tells whether `v` is a node.
    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        todo!()
    }

    /// Tells whether an edge joins `u` and `v`.
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        todo!()
    }

    /// Removes `v` and its edges, or fails if it is not a node.
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        todo!()
    }

    /// Removes the edge between `u` and `v`, or fails if there is none.
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        todo!()
    }

    /// Returns the nodes of some path from `from` to `to`, if there is one.
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        todo!()
    }
}

impl<T: Eq + Hash + Clone> Default for Graph<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a removal failed. You may change what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphError;

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing to remove")
    }
}

impl Error for GraphError {}
