//! Checks `Graph` against a naive model, and the promises that it makes beyond its contract.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use graph::{Graph, GraphError};

/// A graph kept in the plainest way: its nodes, and each edge in both directions.
#[derive(Default)]
struct Model {
    nodes: BTreeSet<u32>,
    edges: BTreeSet<(u32, u32)>,
}

impl Model {
    fn add_edge(&mut self, u: u32, v: u32) {
        self.nodes.extend([u, v]);
        self.edges.extend([(u, v), (v, u)]);
    }

    fn remove_node(&mut self, v: u32) -> Result<(), GraphError> {
        self.edges.retain(|&(a, b)| a != v && b != v);
        let removed = self.nodes.remove(&v);
        removed.then_some(()).ok_or(GraphError::NoSuchNode)
    }

    fn remove_edge(&mut self, u: u32, v: u32) -> Result<(), GraphError> {
        let removed = self.edges.remove(&(u, v));
        self.edges.remove(&(v, u));
        removed.then_some(()).ok_or(GraphError::NoSuchEdge)
    }

    /// The number of nodes on a shortest path.
    fn path_length(&self, from: u32, to: u32) -> Option<usize> {
        let mut reached = BTreeSet::from([*self.nodes.get(&from)?]);
        let mut length = 1;
        while !reached.contains(&to) {
            let leaving = self
                .edges
                .iter()
                .filter(|(a, b)| reached.contains(a) && !reached.contains(b));
            let next: Vec<u32> = leaving.map(|&(_, b)| b).collect();
            if next.is_empty() {
                return None;
            }
            reached.extend(next);
            length += 1;
        }
        Some(length)
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.0 >> 33) as u32 % bound
    }
}

/// Applies the same random operations to a graph and the model, and compares every answer.
fn follow_the_model<T: Eq + Hash + Clone>(seeds: u64, size: u32, label: fn(u32) -> T) {
    let labels: Vec<T> = (0..size).map(label).collect();
    let number = |v: &T| labels.iter().position(|label| label == v).unwrap() as u32;
    for seed in 0..seeds {
        let mut random = Random(seed);
        let (mut graph, mut model) = (Graph::new(), Model::default());
        for step in 0..40 * size {
            let (u, v) = (random.below(size), random.below(size));
            let (a, b) = (&label(u), &label(v));
            let at = format!("seed {seed}, step {step}, nodes {u} and {v}");
            match random.below(12) {
                0 => {
                    graph.add_node(a.clone());
                    model.nodes.insert(u);
                }
                1..=4 => {
                    graph.add_edge(a.clone(), b.clone());
                    model.add_edge(u, v);
                }
                5 => assert_eq!(graph.remove_node(a), model.remove_node(u), "{at}"),
                6..=8 => assert_eq!(graph.remove_edge(a, b), model.remove_edge(u, v), "{at}"),
                _ => {
                    let path: Option<Vec<u32>> = graph
                        .find_path(a, b)
                        .map(|path| path.iter().map(number).collect());
                    assert_eq!(path.as_ref().map(Vec::len), model.path_length(u, v), "{at}");
                    if let Some(path) = path {
                        assert_eq!((path[0], path[path.len() - 1]), (u, v), "{at}");
                        assert!(
                            path.windows(2)
                                .all(|hop| model.edges.contains(&(hop[0], hop[1]))),
                            "{at}"
                        );
                    }
                }
            }
            for (w, c) in (0..).zip(&labels) {
                assert_eq!(graph.has_node(c), model.nodes.contains(&w), "{at}");
                assert_eq!(graph.has_edge(a, c), model.edges.contains(&(u, w)), "{at}");
                assert_eq!(graph.has_edge(c, b), model.edges.contains(&(w, v)), "{at}");
            }
        }
    }
}

#[test]
fn small_graphs_follow_the_model() {
    follow_the_model(200, 5, |v| v);
}

#[test]
fn larger_graphs_follow_the_model() {
    follow_the_model(3, 60, |v| v);
}

#[test]
fn string_labels_follow_the_model() {
    follow_the_model(20, 12, |v| format!("node {v}"));
}

/// A label with none of `Default`, `Debug` and `Ord`, and the worst possible hash.
#[derive(Clone, PartialEq, Eq)]
struct Colliding(u32);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[test]
fn labels_with_one_hash_follow_the_model() {
    follow_the_model(20, 12, Colliding);
}

#[test]
fn default_needs_nothing_of_the_label() {
    assert!(!Graph::<Colliding>::default().has_node(&Colliding(0)));
}

#[test]
fn a_million_node_chain_does_not_overflow_the_stack() {
    const LAST: u32 = 999_999;
    let mut graph = Graph::new();
    for v in 0..LAST {
        graph.add_edge(v, v + 1);
    }
    assert!(graph.find_path(&0, &LAST).unwrap().into_iter().eq(0..=LAST));
}

// This would take hours if an operation scanned the hub's neighbours or the whole graph.
#[test]
fn work_beside_a_hub_does_not_depend_on_its_degree() {
    const LEAVES: u32 = 200_000;
    let mut graph = Graph::new();
    for leaf in 1..=LEAVES {
        graph.add_edge(0, leaf);
    }
    for leaf in (1..LEAVES).step_by(2) {
        assert_eq!(
            graph.find_path(&leaf, &(leaf + 1)),
            Some(vec![leaf, 0, leaf + 1])
        );
        assert_eq!(graph.remove_edge(&0, &leaf), Ok(()));
        assert_eq!(graph.remove_node(&(leaf + 1)), Ok(()));
    }
    assert_eq!(graph.find_path(&0, &1), None);
}

/// The path across a grid, which has thousands of shortest ones.
fn path_across_a_grid() -> Vec<(u32, u32)> {
    let mut graph = Graph::new();
    for x in 0..10 {
        for y in 0..10 {
            graph.add_edge((x, y), (x + 1, y));
            graph.add_edge((x, y), (x, y + 1));
        }
    }
    graph.remove_node(&(5, 5)).unwrap();
    graph.find_path(&(0, 0), &(9, 9)).unwrap()
}

// Hashers take their seeds from the process, so only another process is a real second run.
#[test]
fn each_run_finds_the_same_path() {
    const CHILD: &str = "GRAPH_PRINT_PATH";
    let path = format!("{:?}", path_across_a_grid());
    if std::env::var_os(CHILD).is_some() {
        println!("{path}");
        return;
    }
    for _ in 0..5 {
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "each_run_finds_the_same_path", "--nocapture"])
            .env(CHILD, "1")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&child.stdout);
        assert!(printed.contains(&path), "expected {path} in {printed}");
    }
}

#[test]
fn a_clone_changes_on_its_own() {
    let mut graph = Graph::new();
    graph.add_edge(1, 2);
    let copy = graph.clone();
    graph.remove_node(&1).unwrap();
    assert!(copy.has_edge(&1, &2) && !graph.has_edge(&1, &2));
}

#[test]
fn debug_shows_each_node_with_its_neighbours() {
    let mut graph = Graph::new();
    graph.add_edge("A", "B");
    graph.add_node("C");
    assert_eq!(format!("{graph:?}"), r#"{"A": ["B"], "B": ["A"], "C": []}"#);
}

#[test]
fn errors_say_what_was_missing() {
    assert_eq!(
        GraphError::NoSuchNode.to_string(),
        "the graph has no such node"
    );
    assert_eq!(
        GraphError::NoSuchEdge.to_string(),
        "the graph has no such edge"
    );
}
