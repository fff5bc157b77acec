//! The undirected [`Graph`] and the error that its removals return.
//!
//! Each node gets a small number, its id, and edges are stored between ids. An operation
//! therefore hashes only the labels that it is given, however many nodes it goes on to visit.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::error::Error;
use std::fmt;
use std::hash::Hash;

use foldhash::fast::{FixedState, RandomState};
use slab::Slab;

/// An undirected graph with at most one edge between any two nodes.
///
/// A node is known by its label, a `T`. As with a `HashMap`, a lookup takes any borrowed form of
/// the label, such as a `&str` for a `String`. Operations take expected constant time, amortised,
/// unless they say otherwise.
///
/// ```
/// use graph::Graph;
///
/// let mut roads = Graph::new();
/// roads.add_edge("Oslo".to_string(), "Bergen".to_string());
/// roads.add_edge("Oslo".to_string(), "Hamar".to_string());
/// assert_eq!(roads.find_path("Bergen", "Hamar").unwrap(), ["Bergen", "Oslo", "Hamar"]);
/// ```
#[derive(Clone)]
pub struct Graph<T> {
    ids: HashMap<T, Id, RandomState>,
    // A slab is a vector that reuses the slots of removed items.
    nodes: Slab<Node<T>>,
}

/// A node's slot in `Graph::nodes`.
type Id = usize;

#[derive(Clone)]
struct Node<T> {
    label: T,
    // Both ends list an edge. The fixed hasher makes the order, and so each path, repeatable.
    neighbours: HashSet<Id, FixedState>,
}

impl<T: Eq + Hash + Clone> Graph<T> {
    /// Creates a graph with no nodes.
    ///
    /// ```
    /// let graph = graph::Graph::<u32>::new();
    /// assert!(!graph.has_node(&0));
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the node `v`, unless the graph already has it.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_node("A");
    /// assert!(graph.has_node("A"));
    /// ```
    pub fn add_node(&mut self, v: T) {
        self.id_or_insert(v);
    }

    /// Adds whichever of `u`, `v` and the edge between them the graph lacks.
    ///
    /// An edge from a node to itself, a loop, is stored like any other.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_edge("A", "B");
    /// assert!(graph.has_node("B") && graph.has_edge("A", "B"));
    /// ```
    pub fn add_edge(&mut self, u: T, v: T) {
        let u = self.id_or_insert(u);
        let v = self.id_or_insert(v);
        self.nodes[u].neighbours.insert(v);
        self.nodes[v].neighbours.insert(u);
    }

    /// Tells whether `v` is a node.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_node(1);
    /// assert!(graph.has_node(&1) && !graph.has_node(&2));
    /// ```
    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.ids.contains_key(v)
    }

    /// Tells whether an edge joins `u` and `v`, which need not be nodes.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_edge("A", "B");
    /// assert!(graph.has_edge("B", "A") && !graph.has_edge("A", "C"));
    /// ```
    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        // runit: equivalent(arguments): an edge is stored at both ends
        self.id_pair(u, v)
            .is_some_and(|(u, v)| self.nodes[u].neighbours.contains(&v))
    }

    /// Removes `v` and its edges, in time proportional to their number.
    ///
    /// # Errors
    ///
    /// [`GraphError::NoSuchNode`] if `v` is not a node. The graph is then unchanged.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_edge("A", "B");
    /// graph.remove_node("B")?;
    /// assert!(graph.has_node("A") && !graph.has_edge("A", "B"));
    /// # Ok::<(), graph::GraphError>(())
    /// ```
    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let v = self.ids.remove(v).ok_or(GraphError::NoSuchNode)?;
        for neighbour in self.nodes.remove(v).neighbours {
            // The other end of a loop is the node that has just gone.
            if neighbour != v {
                self.unlink(neighbour, v);
            }
        }
        Ok(())
    }

    /// Removes the edge between `u` and `v`, and keeps both nodes.
    ///
    /// # Errors
    ///
    /// [`GraphError::NoSuchEdge`] if no edge joins them. The graph is then unchanged.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_edge("A", "B");
    /// graph.remove_edge("B", "A")?;
    /// assert!(graph.has_node("A") && !graph.has_edge("A", "B"));
    /// # Ok::<(), graph::GraphError>(())
    /// ```
    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        // runit: equivalent(arguments): an edge is removed at both ends
        let (u, v) = self.id_pair(u, v).ok_or(GraphError::NoSuchEdge)?;
        if !self.unlink(u, v) {
            return Err(GraphError::NoSuchEdge);
        }
        self.unlink(v, u);
        Ok(())
    }

    /// Returns the nodes of a shortest path, beginning with `from` and ending with `to`.
    ///
    /// The answer is `None` if either is not a node or no path joins them. The path from a node
    /// to itself is that node alone. The same calls give the same path on each run, in time
    /// proportional to the part of the graph that the breadth-first search explores.
    ///
    /// ```
    /// let mut graph = graph::Graph::new();
    /// graph.add_edge(1, 2);
    /// graph.add_edge(2, 3);
    /// graph.add_node(4);
    /// assert_eq!(graph.find_path(&3, &1), Some(vec![3, 2, 1]));
    /// assert_eq!(graph.find_path(&3, &4), None);
    /// ```
    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, to) = self.id_pair(from, to)?;
        let mut parents = Parents::from_iter([(from, from)]);
        let mut queue = VecDeque::from([from]);
        // runit: equivalent(pop_back): the contract allows any path
        while let Some(v) = queue.pop_front() {
            // Looking one step ahead saves listing the neighbours of the last hub on the way.
            if v == to || self.nodes[v].neighbours.contains(&to) {
                parents.insert(to, v);
                return Some(self.trace_path(&parents, from, to));
            }
            for &neighbour in &self.nodes[v].neighbours {
                parents.entry(neighbour).or_insert_with(|| {
                    // runit: equivalent(push_front): the contract allows any path
                    queue.push_back(neighbour);
                    v
                });
            }
        }
        None
    }

    /// Returns the id of `v`, first adding the node if it is new.
    fn id_or_insert(&mut self, v: T) -> Id {
        *self.ids.entry(v).or_insert_with_key(|label| {
            self.nodes.insert(Node {
                label: label.clone(),
                neighbours: HashSet::default(),
            })
        })
    }

    /// Returns the ids of `u` and `v` if both are nodes.
    fn id_pair<Q>(&self, u: &Q, v: &Q) -> Option<(Id, Id)>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        Some((*self.ids.get(u)?, *self.ids.get(v)?))
    }

    /// Takes `v` out of the neighbours of `u`, and tells whether it was there.
    fn unlink(&mut self, u: Id, v: Id) -> bool {
        let neighbours = &mut self.nodes[u].neighbours;
        let was_there = neighbours.remove(&v);
        // Listing a set takes time in its capacity, so a former hub must give its room back.
        // runit: equivalent: when it does so changes no answer
        if neighbours.len() < neighbours.capacity() / 16 {
            neighbours.shrink_to_fit();
        }
        was_there
    }

    /// Follows `parents` back from `to`, and returns the labels in forward order.
    fn trace_path(&self, parents: &Parents, from: Id, to: Id) -> Vec<T> {
        let mut v = to;
        let mut path = vec![self.nodes[v].label.clone()];
        while v != from {
            v = parents[&v];
            path.push(self.nodes[v].label.clone());
        }
        path.reverse();
        path
    }
}

/// For each node that a search has reached, the node that it came from.
type Parents = HashMap<Id, Id, RandomState>;

// Deriving this would demand `T: Default`.
impl<T> Default for Graph<T> {
    fn default() -> Self {
        Self {
            ids: HashMap::default(),
            nodes: Slab::new(),
        }
    }
}

/// Shows each node with its neighbours, such as `{"A": ["B"], "B": ["A"]}`.
impl<T: fmt::Debug> fmt::Debug for Graph<T> {
    // runit: equivalent: the contract leaves this text open
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for (_, node) in &self.nodes {
            let labels = node.neighbours.iter().map(|&v| &self.nodes[v].label);
            map.entry(&node.label, &labels.collect::<Vec<_>>());
        }
        map.finish()
    }
}

/// Why a removal failed.
///
/// ```
/// use graph::{Graph, GraphError};
///
/// let mut graph = Graph::<u32>::new();
/// assert_eq!(graph.remove_node(&1), Err(GraphError::NoSuchNode));
/// assert_eq!(graph.remove_edge(&1, &2), Err(GraphError::NoSuchEdge));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphError {
    /// The node to remove is not in the graph.
    NoSuchNode,
    /// The edge to remove is not in the graph.
    NoSuchEdge,
}

impl fmt::Display for GraphError {
    // runit: equivalent: the contract leaves this text open
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchNode => "the graph has no such node",
            Self::NoSuchEdge => "the graph has no such edge",
        })
    }
}

impl Error for GraphError {}
