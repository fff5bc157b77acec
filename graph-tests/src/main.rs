//! Runs `GraphTest`, `ModelTest` and `DigraphTest`, and prints the report.

mod digraphtest;
mod modeltest;
#[cfg(test)]
mod planted_bugs;

// The linker would drop the suite if nothing named its library.
use graph_tests as _;

fn main() -> std::process::ExitCode {
    runit::main()
}
