//! `cargo runit evolve`: runs `runit::evolve` on a traced copy of a crate, and writes a suite.

mod command;
mod destination;
mod harness;
mod home;
mod report;
mod search;
mod suite;
mod target;
mod title;

pub use command::Evolve;
