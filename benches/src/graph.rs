//! Times the seven operations of `Graph` beside petgraph's `UnGraphMap` on the same inputs.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::hint::black_box;
use std::time::Instant;

use ::graph::Graph;
use anyhow::{Result, ensure};
use petgraph::graphmap::UnGraphMap;
use petgraph::visit::{VisitMap, Visitable};

const SIZES: [usize; 4] = [10, 1_000, 100_000, 1_000_000];
const OPERATIONS: [&str; 7] = [
    "add_node",
    "add_edge",
    "has_node",
    "has_edge",
    "find_path",
    "remove_edge",
    "remove_node",
];
/// Small graphs are timed in batches of this many nodes, to outlast the clock's own cost.
const BATCH_NODES: usize = 2_000;
const MAX_LOOKUPS: usize = 200_000;
/// A removal beside a hub scans the hub's list in petgraph, so removing everything takes hours.
const MAX_REMOVALS: usize = 250;

/// Nanoseconds a call, in the order of `OPERATIONS`.
type Times = [f64; OPERATIONS.len()];

/// Prints the comparison as a Markdown table.
pub fn run() -> Result<()> {
    println!("Each cell is Graph / UnGraphMap in nanoseconds a call, then Graph's speed-up.\n");
    println!(
        "| Nodes | Labels | Shape | {} | Geometric mean |",
        OPERATIONS.join(" | ")
    );
    println!("|--:|---|---|{}", "--:|".repeat(OPERATIONS.len() + 1));

    let (mut sparse, mut hub) = (Vec::new(), Vec::new());
    for size in SIZES {
        let integers: Vec<u64> = (0..2 * size as u64).collect();
        let names: Vec<String> = integers.iter().map(|i| format!("node-{i}")).collect();
        // `UnGraphMap` takes only `Copy` labels, so both graphs borrow their strings.
        let strings: Vec<&str> = names.iter().map(String::as_str).collect();
        for (shape, rows) in [(Shape::Sparse, &mut sparse), (Shape::Hub, &mut hub)] {
            rows.push(print_row("integer", shape, &integers)?);
            rows.push(print_row("string", shape, &strings)?);
        }
    }

    // The hubs' huge ratios dominate the overall mean, so each shape also gets its own.
    print_means("sparse", &sparse);
    print_means("hub", &hub);
    print_means("both", &[sparse, hub].concat());
    Ok(())
}

/// Prints the geometric mean of each operation's speed-ups, and of them all.
fn print_means(shape: &str, rows: &[Times]) {
    print!("| all | both | {shape} |");
    for operation in 0..OPERATIONS.len() {
        let column: Vec<f64> = rows.iter().map(|row| row[operation]).collect();
        print!(" **{:.1}x** |", geometric_mean(&column));
    }
    println!(" **{:.2}x** |", geometric_mean(rows.as_flattened()));
}

/// Measures both graphs on one workload, prints its row and returns the speed-ups.
fn print_row<T: Label>(kind: &str, shape: Shape, labels: &[T]) -> Result<Times> {
    let work = Workload::new(shape, labels);
    let size = work.nodes.len();
    let rounds = (300_000 / size).clamp(1, 15);
    let mut ours = [f64::INFINITY; OPERATIONS.len()];
    let mut theirs = ours;
    // Taking turns and keeping the best round spreads a busy machine's noise evenly.
    for _ in 0..rounds {
        let our_answers = measure::<T, Graph<T>>(&work, &mut ours);
        let their_answers = measure::<T, UnGraphMap<T, ()>>(&work, &mut theirs);
        ensure!(
            our_answers == their_answers,
            "the graphs disagree at {size} nodes: {our_answers:?} and {their_answers:?}"
        );
    }

    let ratios: Times = std::array::from_fn(|i| theirs[i] / ours[i]);
    print!("| {size} | {kind} | {} |", shape.name());
    for ((ours, theirs), ratio) in ours.iter().zip(theirs).zip(ratios) {
        print!(" {ours:.0} / {theirs:.0} ({ratio:.1}x) |");
    }
    println!(" {:.2}x |", geometric_mean(&ratios));
    Ok(ratios)
}

/// Runs each operation, lowers `best` where it was faster, and returns a sum of each one's answers.
fn measure<T: Label, G: Subject<T>>(work: &Workload<T>, best: &mut Times) -> Vec<usize> {
    let copies = BATCH_NODES.div_ceil(work.nodes.len());
    let mut graphs: Vec<G> = (0..copies).map(|_| G::default()).collect();
    let graphs = &mut graphs[..];
    let results = [
        time(graphs, &work.nodes, |g, v| {
            g.add_node(v);
            0
        }),
        time(graphs, &work.edges, |g, e| {
            g.add_edge(e);
            0
        }),
        time(graphs, &work.node_lookups, |g, v| g.has_node(v).into()),
        time(graphs, &work.edge_lookups, |g, e| g.has_edge(e).into()),
        time(graphs, &work.searches, |g, ends| {
            black_box(g.find_path(ends)).map_or(0, |path| path.len())
        }),
        time(graphs, &work.doomed_edges, |g, e| g.remove_edge(e).into()),
        time(graphs, &work.doomed_nodes, |g, v| g.remove_node(v).into()),
    ];
    for (best, (each, _)) in best.iter_mut().zip(results) {
        *best = best.min(each);
    }
    results.iter().map(|&(_, answers)| answers).collect()
}

/// Calls `operation` on every graph and input; returns nanoseconds a call and the answers' sum.
fn time<G, I: Copy>(
    graphs: &mut [G],
    inputs: &[I],
    operation: impl Fn(&mut G, I) -> usize,
) -> (f64, usize) {
    let start = Instant::now();
    let mut answers = 0;
    for graph in graphs.iter_mut() {
        for &input in inputs {
            answers += operation(graph, black_box(input));
        }
    }
    let calls = graphs.len() * inputs.len();
    (start.elapsed().as_nanos() as f64 / calls as f64, answers)
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

#[derive(Clone, Copy)]
enum Shape {
    /// Each node is joined to two random earlier ones: connected, with mean degree about four.
    Sparse,
    /// One node is joined to all the others.
    Hub,
}

impl Shape {
    fn name(self) -> &'static str {
        match self {
            Self::Sparse => "sparse",
            Self::Hub => "hub",
        }
    }

    fn edges(self, size: usize, random: &mut Random) -> Vec<(usize, usize)> {
        match self {
            Self::Sparse => {
                let ends = (1..size).flat_map(|v| [v, v]);
                let distinct: BTreeSet<_> = ends.map(|v| (v, random.below(v))).collect();
                distinct.into_iter().collect()
            }
            Self::Hub => (1..size).map(|v| (v, 0)).collect(),
        }
    }
}

/// The arguments of each operation, in random order. About half of the lookups miss.
struct Workload<T> {
    nodes: Vec<T>,
    edges: Vec<(T, T)>,
    node_lookups: Vec<T>,
    edge_lookups: Vec<(T, T)>,
    searches: Vec<(T, T)>,
    doomed_edges: Vec<(T, T)>,
    doomed_nodes: Vec<T>,
}

impl<T: Label> Workload<T> {
    /// The first half of `labels` become nodes, and the second half stay absent.
    fn new(shape: Shape, labels: &[T]) -> Self {
        let size = labels.len() / 2;
        let random = &mut Random(size as u64);
        let mut nodes = labels[..size].to_vec();
        random.shuffle(&mut nodes);
        let mut edges = Vec::new();
        for (u, v) in shape.edges(size, random) {
            edges.push(random.pick(&[(labels[u], labels[v]), (labels[v], labels[u])]));
        }
        random.shuffle(&mut edges);

        let lookups = size.min(MAX_LOOKUPS);
        let searches = (1_000_000 / size).clamp(3, 20);
        let removals = (size / 2).min(MAX_REMOVALS);
        let any_pair = |random: &mut Random| (random.pick(&nodes), random.pick(&nodes));
        Self {
            node_lookups: (0..lookups).map(|_| random.pick(labels)).collect(),
            edge_lookups: (0..lookups)
                .map(|_| match random.below(2) {
                    0 => random.pick(&edges),
                    _ => any_pair(random),
                })
                .collect(),
            searches: (0..searches).map(|_| any_pair(random)).collect(),
            doomed_edges: random.sample(&edges, removals),
            doomed_nodes: random.sample(&nodes, removals),
            nodes,
            edges,
        }
    }
}

/// A linear congruential generator, so that each run times the same inputs.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.below(i + 1));
        }
    }

    fn sample<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let mut items = items.to_vec();
        self.shuffle(&mut items);
        items[..count].to_vec()
    }
}

trait Label: Copy + Ord + Hash {}

impl<T: Copy + Ord + Hash> Label for T {}

/// The seven operations, as both graphs offer them.
trait Subject<T>: Default {
    fn add_node(&mut self, v: T);
    fn add_edge(&mut self, ends: (T, T));
    fn has_node(&self, v: T) -> bool;
    fn has_edge(&self, ends: (T, T)) -> bool;
    fn find_path(&self, ends: (T, T)) -> Option<Vec<T>>;
    fn remove_edge(&mut self, ends: (T, T)) -> bool;
    fn remove_node(&mut self, v: T) -> bool;
}

impl<T: Label> Subject<T> for Graph<T> {
    fn add_node(&mut self, v: T) {
        self.add_node(v);
    }

    fn add_edge(&mut self, (u, v): (T, T)) {
        self.add_edge(u, v);
    }

    fn has_node(&self, v: T) -> bool {
        self.has_node(&v)
    }

    fn has_edge(&self, (u, v): (T, T)) -> bool {
        self.has_edge(&u, &v)
    }

    fn find_path(&self, (from, to): (T, T)) -> Option<Vec<T>> {
        self.find_path(&from, &to)
    }

    fn remove_edge(&mut self, (u, v): (T, T)) -> bool {
        self.remove_edge(&u, &v).is_ok()
    }

    fn remove_node(&mut self, v: T) -> bool {
        self.remove_node(&v).is_ok()
    }
}

impl<T: Label> Subject<T> for UnGraphMap<T, ()> {
    fn add_node(&mut self, v: T) {
        self.add_node(v);
    }

    fn add_edge(&mut self, (u, v): (T, T)) {
        self.add_edge(u, v, ());
    }

    fn has_node(&self, v: T) -> bool {
        self.contains_node(v)
    }

    fn has_edge(&self, (u, v): (T, T)) -> bool {
        self.contains_edge(u, v)
    }

    // petgraph's `Bfs` returns no path and its `astar` pays for weights, so this is the search
    // that a careful user would write: breadth-first, on petgraph's visit map, stopping early.
    fn find_path(&self, (from, to): (T, T)) -> Option<Vec<T>> {
        if !self.contains_node(from) || !self.contains_node(to) {
            return None;
        }
        let mut seen = self.visit_map();
        seen.visit(from);
        // Each node reached, with its parent's position in this list.
        let mut reached = vec![(from, 0)];
        let mut next = 0;
        while reached[reached.len() - 1].0 != to {
            for neighbour in self.neighbors(reached.get(next)?.0) {
                if seen.visit(neighbour) {
                    reached.push((neighbour, next));
                    if neighbour == to {
                        break;
                    }
                }
            }
            next += 1;
        }
        let parent = |&i: &usize| (i != 0).then(|| reached[i].1);
        let positions = std::iter::successors(Some(reached.len() - 1), parent);
        let mut path: Vec<T> = positions.map(|i| reached[i].0).collect();
        path.reverse();
        Some(path)
    }

    fn remove_edge(&mut self, (u, v): (T, T)) -> bool {
        self.remove_edge(u, v).is_some()
    }

    fn remove_node(&mut self, v: T) -> bool {
        self.remove_node(v)
    }
}
