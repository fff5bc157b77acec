//! `cargo runit evolve`: runs `runit::evolve` on a traced copy of a crate, and writes a suite.

mod command;
mod harness;
mod home;
mod report;
mod search;
mod suite;
mod target;

pub use command::Evolve;
