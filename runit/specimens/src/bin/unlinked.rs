//! Forgets to name the library that holds its suites.

fn main() -> std::process::ExitCode {
    runit::main()
}
