//! Executions to reach every branch, beside libFuzzer.

use std::process::Command;

use anyhow::Result;

use crate::measure;

/// Unoptimised, because LLVM turns branches into selects, which libFuzzer cannot see.
const INSTRUMENT: &[&str] = &[
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

pub fn run() -> Result<()> {
    // `cargo rustc` gives the flags to the binary alone, so the recorder adds no coverage.
    let fuzzer = ["-p", "evolve-fuzz", "--bin", "evolve-fuzz", "--"];
    measure::command(cargo("rustc").args(fuzzer).args(INSTRUMENT))?;
    let judge = [
        "-p",
        "evolve",
        "--",
        "--fuzzer",
        "target/release/evolve-fuzz",
    ];
    print!("{}", measure::command(cargo("run").args(judge))?.1);
    Ok(())
}

fn cargo(action: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args([action, "--release", "--target-dir", "target"]);
    cargo
}
