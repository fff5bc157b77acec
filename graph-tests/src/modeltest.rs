//! `ModelTest`: any sequence of calls gets answers from `Graph` that two plain sets agree with.

use std::collections::BTreeSet;

use graph::Graph;
use runit::{Generate, Source, TestSuite};

#[derive(Default)]
struct ModelTest;

impl TestSuite for ModelTest {}

#[runit::suite]
impl ModelTest {
    #[cases(500)]
    fn test_graph_agrees_with_the_model(&self, source: &mut Source) {
        let mistake = first_mistake(source, perform);
        self.assert_true(mistake.is_none());
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    AddNode(u8),
    AddEdge(u8, u8),
    HasNode(u8),
    HasEdge(u8, u8),
    RemoveNode(u8),
    RemoveEdge(u8, u8),
    FindPath(u8, u8),
}

impl Generate for Call {
    fn generate(source: &mut Source) -> Self {
        // With few labels, calls often meet the same nodes. Edges come twice, to outlast removals.
        let (u, v) = (source.range(0..5), source.range(0..5));
        source.choose(&[
            Call::AddNode(u),
            Call::AddEdge(u, v),
            Call::AddEdge(v, u),
            Call::HasNode(u),
            Call::HasEdge(u, v),
            Call::RemoveNode(u),
            Call::RemoveEdge(u, v),
            Call::FindPath(u, v),
        ])
    }
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    Nothing,
    /// Of a question, or whether a removal succeeded.
    Truth(bool),
    Path(Option<Vec<u8>>),
}

/// An implementation of the calls.
pub type Perform = fn(&mut Graph<u8>, Call) -> Answer;

pub fn perform(graph: &mut Graph<u8>, call: Call) -> Answer {
    match call {
        Call::AddNode(v) => graph.add_node(v),
        Call::AddEdge(u, v) => graph.add_edge(u, v),
        Call::HasNode(v) => return Answer::Truth(graph.has_node(&v)),
        Call::HasEdge(u, v) => return Answer::Truth(graph.has_edge(&u, &v)),
        Call::RemoveNode(v) => return Answer::Truth(graph.remove_node(&v).is_ok()),
        Call::RemoveEdge(u, v) => return Answer::Truth(graph.remove_edge(&u, &v).is_ok()),
        Call::FindPath(u, v) => return Answer::Path(graph.find_path(&u, &v)),
    }
    Answer::Nothing
}

/// Draws calls, and returns them up to the first wrong answer, with that answer.
pub fn first_mistake(source: &mut Source, perform: Perform) -> Option<(Vec<Call>, Answer)> {
    let (mut graph, mut model) = (Graph::new(), Model::default());
    let (mut calls, mut mistake) = (Vec::new(), None);
    source.repeat(..=60, |source| {
        let call = source.any();
        if mistake.is_none() {
            calls.push(call);
            mistake = Some(perform(&mut graph, call)).filter(|answer| !model.accepts(call, answer));
        }
    });
    mistake.map(|answer| (calls, answer))
}

#[derive(Default)]
struct Model {
    nodes: BTreeSet<u8>,
    /// Each edge in both directions.
    edges: BTreeSet<(u8, u8)>,
}

impl Model {
    /// Makes the call, and tells whether the contract allows this answer to it.
    fn accepts(&mut self, call: Call, answer: &Answer) -> bool {
        let expected = match call {
            Call::AddNode(v) => {
                self.nodes.insert(v);
                Answer::Nothing
            }
            Call::AddEdge(u, v) => {
                self.nodes.extend([u, v]);
                self.edges.extend([(u, v), (v, u)]);
                Answer::Nothing
            }
            Call::HasNode(v) => Answer::Truth(self.nodes.contains(&v)),
            Call::HasEdge(u, v) => Answer::Truth(self.edges.contains(&(u, v))),
            Call::RemoveNode(v) => {
                self.edges.retain(|&(a, b)| a != v && b != v);
                Answer::Truth(self.nodes.remove(&v))
            }
            Call::RemoveEdge(u, v) => {
                Answer::Truth(self.edges.remove(&(u, v)) | self.edges.remove(&(v, u)))
            }
            Call::FindPath(u, v) if self.joins(u, v) => {
                return matches!(answer, Answer::Path(Some(path)) if self.is_path(path, u, v));
            }
            Call::FindPath(..) => Answer::Path(None),
        };
        *answer == expected
    }

    fn joins(&self, from: u8, to: u8) -> bool {
        let mut reached = BTreeSet::from_iter(self.nodes.get(&from));
        while let Some((_, v)) = self
            .edges
            .iter()
            .find(|(u, v)| reached.contains(u) && !reached.contains(v))
        {
            reached.insert(v);
        }
        reached.contains(&to)
    }

    /// Any path that repeats no node will do, and so will `[]` from a node to itself.
    fn is_path(&self, path: &[u8], from: u8, to: u8) -> bool {
        (path.is_empty() && from == to)
            || (path.first() == Some(&from)
                && path.last() == Some(&to)
                && BTreeSet::from_iter(path).len() == path.len()
                && path
                    .windows(2)
                    .all(|hop| self.edges.contains(&(hop[0], hop[1]))))
    }
}
