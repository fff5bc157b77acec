//! Times runit beside its peers and prints a Markdown table for each benchmark.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml [-- NAME...]`

mod build;
mod cases;
mod course;
mod digraph;
mod evolve;
mod export;
mod framework;
mod grading;
mod graph;
mod measure;
mod memory;
mod mutants;
mod project;
mod runner;
mod schedule;
mod shrinking;
mod sizes;
mod stress;
mod table;
mod test_binary;

use anyhow::{Context, Result, ensure};

type Benchmark = fn() -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("runner", runner::run),
    ("schedule", schedule::run),
    ("build", build::run),
    ("cases", cases::run),
    ("shrinking", shrinking::run),
    ("evolve", evolve::run),
    ("graph", graph::run),
    ("digraph", digraph::run),
    ("grading", grading::run),
    ("scale", grading::scale),
    ("export", export::run),
    ("stress", stress::run),
    ("stress-memory", stress::memory),
    ("mutants", mutants::run),
    ("mutants-crates", mutants::crates),
    ("sizes-runner", sizes::runner),
    ("sizes-library", sizes::library),
    ("sizes-course", sizes::course),
    ("sizes-tools", sizes::tools),
];

fn main() -> Result<()> {
    let known: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    for name in &chosen {
        ensure!(
            known.contains(&name.as_str()),
            "no benchmark is named `{name}`; choose from {}",
            known.join(", ")
        );
    }
    for &(name, run) in BENCHMARKS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            println!("## {name}\n");
            run().with_context(|| format!("the `{name}` benchmark failed"))?;
            println!();
        }
    }
    Ok(())
}
