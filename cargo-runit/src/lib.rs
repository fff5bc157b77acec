//! `cargo runit`: the command line. It has no interface but `main`.
#![cfg(unix)]

mod assignment;
mod build;
mod cache;
mod cli;
mod evolve;
mod excerpt;
mod files;
mod format;
mod grade;
mod matrix;
mod mutants;
mod page;
mod parallel;
mod process;
mod stress;
mod suggest;
mod tokens;
mod variants;
mod workspace;

pub use cli::main;

/// How a command that did its job ended.
enum Finding {
    NothingWrong,
    Something,
}
