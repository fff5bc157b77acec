//! `cargo runit stress`: runs a solution and a brute force on generated inputs until they differ.

mod command;
mod compare;
mod compile;
mod cut;
mod java;
mod judge;
mod language;
mod launch;
mod program;
mod report;
mod saved;
mod search;
mod shrink;

pub use command::Stress;
