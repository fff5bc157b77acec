//! Runs the specimens.

use specimens as _;

fn main() -> std::process::ExitCode {
    runit::main()
}
