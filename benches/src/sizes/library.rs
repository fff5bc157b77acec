//! What a test calls, in release.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use graph::Graph;
use runit::graphs::{Graphs, Shape};
use runit::{Source, TestSuite};

use super::{header, row};

static SIZE: AtomicUsize = AtomicUsize::new(0);

macro_rules! suites {
    ($($name:ident $test:item)*) => {$(
        #[derive(Default)]
        struct $name;
        impl TestSuite for $name {}
        #[runit::suite]
        impl $name { $test }
    )*};
}

suites! {
    Lists fn test_differ_at_the_end(&self) {
        let left = Vec::from_iter(0..SIZE.load(Relaxed));
        self.assert_true(left == left[..left.len() - 1]);
    }
    Turns fn test_fails_each_turn(&self) {
        for turn in 0..SIZE.load(Relaxed) {
            self.assert_true(turn == turn + 1);
        }
    }
    Passing fn test_sorts(&self, source: &mut Source) {
        let mut list: Vec<i32> = source.vec(..=SIZE.load(Relaxed), Source::any);
        list.sort_unstable();
        self.assert_true(list.is_sorted());
    }
    Shrinking fn test_is_short(&self, source: &mut Source) {
        let size = SIZE.load(Relaxed);
        let list: Vec<i32> = source.vec(..=size, Source::any);
        self.assert_true(list.len() < size / 2);
    }
}

fn timed(is_right: impl FnOnce() -> bool) -> Result<Duration> {
    let start = Instant::now();
    ensure!(is_right(), "the result is wrong");
    Ok(start.elapsed())
}

/// With its report.
fn suite<S: TestSuite>(work: &str, sizes: [usize; 2], word: &str) -> Result<()> {
    row(work, sizes, |size| {
        SIZE.store(size, Relaxed);
        timed(|| S::run().to_string().starts_with(word))
    })
}

pub fn run() -> Result<()> {
    header();
    suite::<Lists>(
        "`Suite::run()`, a failed check: items",
        [10, 100_000],
        "FAIL",
    )?;
    suite::<Turns>("A check that fails in a loop: turns", [10, 100_000], "FAIL")?;
    suite::<Passing>("A property that holds: items", [10, 1000], "pass")?;
    suite::<Shrinking>(
        "Shrinking a list that must stay long: items",
        [10, 1000],
        "FAIL",
    )?;
    for (shape, sizes) in [
        (Shape::RedBlue, [10, 1000]),
        (Shape::Diamonds, [10, 100_000]),
    ] {
        row(
            &format!("A `{shape:?}` graph, its proof and DOT: nodes"),
            sizes,
            |size| {
                let mut request = Graphs::new().shape(shape).nodes(size..=size).cycle(true);
                if shape == Shape::RedBlue {
                    request = request.arcs(3 * size..=3 * size);
                }
                timed(|| {
                    let graph = request.draw(&mut Source::new(7));
                    graph.certificate().proves(size, graph.arcs()) && graph.dot().contains("red")
                })
            },
        )?;
    }
    row(
        "Building, searching and emptying a `Graph`: nodes",
        [10, 100_000],
        |size| {
            timed(|| {
                let mut graph = Graph::new();
                (1..size).for_each(|node| graph.add_edge(node, node / 2));
                graph.find_path(&0, &(size - 1)).is_some()
                    && (0..size).all(|node| graph.remove_node(&node).is_ok())
            })
        },
    )
}
