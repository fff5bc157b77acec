//! The directed [`Digraph`], which can tell whether it has a cycle.
//!
//! Nodes are numbered as they arrive and arcs are stored between those numbers, so a search hashes
//! nothing.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use foldhash::fast::RandomState;

/// A directed graph with at most one arc from any node to any other, or to itself.
///
/// A node is known by its label, a `T`, and a lookup takes any borrowed form of the label.
/// Operations take expected constant time, amortised, unless they say otherwise.
///
/// ```
/// let mut needs = graph::Digraph::new();
/// needs.add_arc("hen", "egg");
/// assert!(needs.has_arc("hen", "egg") && !needs.has_cycle());
/// needs.add_arc("egg", "hen");
/// assert!(needs.has_cycle());
/// ```
#[derive(Clone)]
pub struct Digraph<T> {
    ids: HashMap<T, Id, RandomState>,
    // The lists are quick to walk, and the set is quick to ask.
    successors: Vec<Successors>,
    arcs: HashSet<(Id, Id), RandomState>,
}

/// A node's place in `Digraph::successors`.
type Id = usize;

/// The heads of a node's arcs. Keeping the first in place spares a search one cache miss a node.
#[derive(Clone, Default)]
struct Successors {
    first: Option<Id>,
    others: Vec<Id>,
}

impl Successors {
    fn push(&mut self, v: Id) {
        match self.first {
            None => self.first = Some(v),
            Some(_) => self.others.push(v),
        }
    }

    fn get(&self, index: usize) -> Option<Id> {
        match index {
            0 => self.first,
            _ => self.others.get(index - 1).copied(),
        }
    }
}

/// How far the search has got with a node.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    OnPath,
    Done,
}

impl<T: Eq + Hash> Digraph<T> {
    /// Creates a graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the node `v`, unless the graph already has it.
    pub fn add_node(&mut self, v: T) {
        self.id_or_insert(v);
    }

    /// Adds whichever of `from`, `to` and the arc from one to the other the graph lacks.
    pub fn add_arc(&mut self, from: T, to: T) {
        let from = self.id_or_insert(from);
        let to = self.id_or_insert(to);
        if self.arcs.insert((from, to)) {
            self.successors[from].push(to);
        }
    }

    /// Tells whether `v` is a node.
    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.ids.contains_key(v)
    }

    /// Tells whether an arc leads from `from` to `to`, which need not be nodes.
    pub fn has_arc<Q>(&self, from: &Q, to: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let ends = self.ids.get(from).zip(self.ids.get(to));
        ends.is_some_and(|(&from, &to)| self.arcs.contains(&(from, to)))
    }

    /// Tells whether arcs lead from some node back to itself. A loop counts.
    ///
    /// The depth-first search takes time proportional to the nodes and arcs. It keeps its path on
    /// the heap, so a deep graph cannot overflow the stack.
    pub fn has_cycle(&self) -> bool {
        let mut marks = vec![Mark::Unseen; self.successors.len()];
        // Each node on the path, with how many of its successors have been tried.
        let mut path = Vec::new();
        for root in 0..marks.len() {
            if marks[root] == Mark::Unseen {
                marks[root] = Mark::OnPath;
                path.push((root, 0));
            }
            while let Some((v, tried)) = path.last_mut() {
                let Some(next) = self.successors[*v].get(*tried) else {
                    marks[*v] = Mark::Done;
                    path.pop();
                    continue;
                };
                *tried += 1;
                match marks[next] {
                    Mark::OnPath => return true,
                    Mark::Done => {}
                    Mark::Unseen => {
                        marks[next] = Mark::OnPath;
                        path.push((next, 0));
                    }
                }
            }
        }
        false
    }

    /// Returns the id of `v`, first adding the node if it is new.
    fn id_or_insert(&mut self, v: T) -> Id {
        *self.ids.entry(v).or_insert_with(|| {
            self.successors.push(Successors::default());
            self.successors.len() - 1
        })
    }
}

// Deriving this would demand `T: Default`.
impl<T> Default for Digraph<T> {
    fn default() -> Self {
        Self {
            ids: HashMap::default(),
            successors: Vec::new(),
            arcs: HashSet::default(),
        }
    }
}

/// Shows each node with its successors, such as `{"A": ["B"], "B": []}`.
impl<T: fmt::Debug> fmt::Debug for Digraph<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut nodes = Vec::from_iter(&self.ids);
        nodes.sort_by_key(|&(_, id)| id);
        let mut map = f.debug_map();
        for &(label, &id) in &nodes {
            let Successors { first, others } = &self.successors[id];
            let labels = first.iter().chain(others).map(|&v| nodes[v].0);
            map.entry(label, &labels.collect::<Vec<_>>());
        }
        map.finish()
    }
}
