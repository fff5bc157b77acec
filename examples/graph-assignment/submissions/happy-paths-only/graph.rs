//! A right graph with a recursive search.

// I wrote this file myself, and I gave and took no help that the course forbids.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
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
        let others = self.neighbours.remove(v).ok_or(GraphError)?;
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
            return Err(GraphError);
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
        let mut path = Vec::new();
        self.search(from, to, &mut HashSet::new(), &mut path)
            .then_some(path)
    }

    fn search(&self, v: &T, to: &T, seen: &mut HashSet<T>, path: &mut Vec<T>) -> bool {
        if !seen.insert(v.clone()) {
            return false;
        }
        path.push(v.clone());
        if v == to
            || self.neighbours[v]
                .iter()
                .any(|next| self.search(next, to, seen, path))
        {
            return true;
        }
        path.pop();
        false
    }
}

impl<T: Eq + Hash + Clone> Default for Graph<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphError;

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing to remove")
    }
}

impl Error for GraphError {}
