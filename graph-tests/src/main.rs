//! Runs `GraphTest` and prints the report.

// The linker would drop the suite if nothing named its library.
use graph_tests as _;

fn main() -> std::process::ExitCode {
    runit::main()
}
