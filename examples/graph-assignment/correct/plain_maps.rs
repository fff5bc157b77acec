//! freedom: The insides of Graph and GraphError, and the text they print, are up to the author.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::error::Error;
use std::fmt;
use std::hash::Hash;

#[derive(Clone, Debug)]
pub struct Graph<T> {
    neighbours: HashMap<T, HashSet<T>>,
}

impl<T: Eq + Hash + Clone> Graph<T> {
    pub fn new() -> Self {
        Self {
            neighbours: HashMap::new(),
        }
    }

    pub fn add_node(&mut self, v: T) {
        self.neighbours.entry(v).or_default();
    }

    pub fn add_edge(&mut self, u: T, v: T) {
        self.neighbours
            .entry(u.clone())
            .or_default()
            .insert(v.clone());
        self.neighbours.entry(v).or_default().insert(u);
    }

    pub fn has_node<Q>(&self, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.neighbours.contains_key(v)
    }

    pub fn has_edge<Q>(&self, u: &Q, v: &Q) -> bool
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.neighbours.get(u).is_some_and(|set| set.contains(v))
    }

    pub fn remove_node<Q>(&mut self, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let others = self.neighbours.remove(v).ok_or(self.error())?;
        for other in &others {
            if let Some(set) = self.neighbours.get_mut::<T>(other) {
                set.remove(v);
            }
        }
        Ok(())
    }

    pub fn remove_edge<Q>(&mut self, u: &Q, v: &Q) -> Result<(), GraphError>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        if !self.has_edge(u, v) {
            return Err(self.error());
        }
        for (end, other) in [(u, v), (v, u)] {
            if let Some(set) = self.neighbours.get_mut(end) {
                set.remove(other);
            }
        }
        Ok(())
    }

    pub fn find_path<Q>(&self, from: &Q, to: &Q) -> Option<Vec<T>>
    where
        T: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let (from, _) = self.neighbours.get_key_value(from)?;
        let (to, _) = self.neighbours.get_key_value(to)?;
        // Searching from the far end leaves each node pointing at its next step.
        let mut steps: HashMap<&T, &T> = HashMap::from([(to, to)]);
        let mut queue = VecDeque::from([to]);
        while !steps.contains_key(&from) {
            let v = queue.pop_front()?;
            for other in self.neighbours.get::<T>(v)? {
                steps.entry(other).or_insert_with(|| {
                    queue.push_back(other);
                    v
                });
            }
        }
        let mut path = vec![from.clone()];
        let mut v = from;
        while v != to {
            v = steps[&v];
            path.push(v.clone());
        }
        Some(path)
    }

    fn error(&self) -> GraphError {
        GraphError {
            nodes: self.neighbours.len(),
        }
    }
}

impl<T: Eq + Hash + Clone> Default for Graph<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphError {
    nodes: usize,
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not found in a graph of size {}", self.nodes)
    }
}

impl Error for GraphError {}
