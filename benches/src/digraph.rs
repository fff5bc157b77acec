//! Times the graphs with known answers, and `Digraph::has_cycle` beside petgraph.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use ::graph::Digraph;
use anyhow::{Context, Result, anyhow, ensure};
use petgraph::algo::is_cyclic_directed;
use petgraph::graphmap::DiGraphMap;
use runit_gen::Source;
use runit_gen::graphs::{Graphs, KnownGraph, Shape};

use crate::measure::medians;
use crate::memory;
use crate::table::{Figure, Table};

const NODES: usize = 4_000;
const ARCS: usize = 20_000;
const SHAPES: [Shape; 4] = [
    Shape::Chain,
    Shape::Ring,
    Shape::Diamonds,
    Shape::Unreachable,
];
const SIZES: [usize; 2] = [100_000, 1_000_000];
/// Holds a shape's index and a size, for a child that draws one graph to have its memory measured.
const CHILD: &str = "RUNIT_BENCH_ONE_GRAPH";
/// petgraph's search is recursive.
const STACK: usize = 1 << 30;

/// Prints the comparisons, and then the growth of the linear shapes.
pub fn run() -> Result<()> {
    if let Ok(job) = env::var(CHILD) {
        let (shape, nodes) = job.split_once(' ').context("expected a shape and a size")?;
        let shape = SHAPES
            .get(shape.parse::<usize>()?)
            .context("no such shape")?;
        black_box(linear(*shape, nodes.parse()?, true));
        return Ok(());
    }
    let mut table = Table::default();
    let [ours] = medians(5, [false], |&has_cycle| Ok(timed(|| red_blue(has_cycle)).0))?;
    // One run of this takes seconds.
    let (literal, _) = timed(literal);
    table.compare(
        "red/blue, 4,000 nodes and 20,000 arcs",
        ours,
        &[("the literal method", literal)],
    );
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK);
        let searches = builder.spawn_scoped(scope, || compare_searches(&mut table))?;
        searches.join().map_err(|_| anyhow!("a search panicked"))?
    })?;
    table.print();
    print_growth()
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

fn red_blue(has_cycle: bool) -> KnownGraph {
    let request = Graphs::new().nodes(NODES..=NODES).arcs(ARCS..=ARCS);
    request.cycle(has_cycle).draw(&mut Source::new(1))
}

fn linear(shape: Shape, nodes: usize, has_cycle: bool) -> KnownGraph {
    let request = Graphs::new().shape(shape).nodes(nodes..=nodes);
    request.cycle(has_cycle).draw(&mut Source::new(1))
}

/// After each blue arc, searches from both of its ends and marks every red arc in a table.
fn literal() -> Vec<Vec<usize>> {
    let mut state = 1_u64;
    let mut any_node = || {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (state >> 33) as usize % NODES
    };
    let mut is_coloured = vec![vec![false; NODES]; NODES];
    let (mut forward, mut backward) = (vec![Vec::new(); NODES], vec![Vec::new(); NODES]);
    let mut arcs = 0;
    while arcs < ARCS {
        let (tail, head) = (any_node(), any_node());
        if tail == head || is_coloured[tail][head] {
            continue;
        }
        is_coloured[tail][head] = true;
        forward[tail].push(head);
        backward[head].push(tail);
        arcs += 1;
        let above = reached(&backward, tail);
        for below in reached(&forward, head) {
            let row = &mut is_coloured[below];
            above.iter().for_each(|&node| row[node] = true);
        }
    }
    forward
}

fn reached(neighbours: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut found, mut is_found) = (vec![start], vec![false; NODES]);
    let mut done = 0;
    while let Some(&node) = found.get(done) {
        for &next in &neighbours[node] {
            if !std::mem::replace(&mut is_found[next], true) {
                found.push(next);
            }
        }
        done += 1;
    }
    found
}

fn compare_searches(table: &mut Table) -> Result<()> {
    for (has_cycle, answer) in [(false, "no cycle"), (true, "a cycle")] {
        let shapes = SHAPES.map(|shape| (shape, linear(shape, SIZES[0], has_cycle)));
        for (shape, known) in [(Shape::RedBlue, red_blue(has_cycle))]
            .into_iter()
            .chain(shapes)
        {
            let (mut ours, mut peer) = (Digraph::new(), DiGraphMap::<usize, ()>::new());
            for node in 0..known.node_count() {
                ours.add_node(node);
                peer.add_node(node);
            }
            for &(from, to) in known.arcs() {
                ours.add_arc(from, to);
                peer.add_edge(from, to, ());
            }
            let searches: [&dyn Fn() -> bool; 2] = [&|| black_box(&ours).has_cycle(), &|| {
                is_cyclic_directed(black_box(&peer))
            }];
            let [ours, peer] = medians(7, searches, |search| {
                let (time, found) = timed(search);
                ensure!(found == has_cycle, "a search was wrong about {known:?}");
                Ok(time)
            })?;
            let work = format!(
                "has_cycle, {shape:?}, {} nodes, {answer}",
                known.node_count()
            );
            table.compare(&work, ours, &[("petgraph", peer)]);
        }
    }
    Ok(())
}

fn print_growth() -> Result<()> {
    println!(
        "\n| Shape, with a cycle | Nodes | Time | For each arc | Peak memory of the process |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (index, shape) in SHAPES.into_iter().enumerate() {
        for nodes in SIZES {
            let [(time, arcs)] = medians(5, [shape], |&shape| {
                Ok(timed(|| linear(shape, nodes, true).arcs().len()))
            })?;
            let peak = if memory::is_measurable() {
                let mut child = Command::new(env::current_exe()?);
                child.arg("digraph").env(CHILD, format!("{index} {nodes}"));
                memory::peak(&mut child)?.0.text()
            } else {
                "not measured".into()
            };
            let each = time / arcs as u32;
            println!(
                "| {shape:?} | {nodes} | {} | {each:?} | {peak} |",
                time.text()
            );
        }
    }
    Ok(())
}
