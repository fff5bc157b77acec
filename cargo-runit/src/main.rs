//! `cargo runit`: the command line.

use std::process::ExitCode;

#[cfg(unix)]
mod build;
#[cfg(unix)]
mod cache;
#[cfg(unix)]
mod cli;
#[cfg(unix)]
mod evolve;
#[cfg(unix)]
mod excerpt;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod format;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod matrix;
#[cfg(unix)]
mod mutants;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod parallel;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod variants;
#[cfg(unix)]
mod workspace;

/// How a command that did its job ended.
#[cfg(unix)]
enum Finding {
    NothingWrong,
    Something,
}

#[cfg(unix)]
fn main() -> ExitCode {
    cli::main()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: cargo runit needs Linux or macOS; on Windows, use WSL");
    ExitCode::from(2)
}
