//! Starts the command line, on the systems that it supports.

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    cargo_runit::main()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: cargo runit needs Linux or macOS; on Windows, use WSL");
    ExitCode::from(2)
}
