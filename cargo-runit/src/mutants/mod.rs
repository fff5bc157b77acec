//! `cargo runit mutants`: plants small bugs in a workspace, and shows those that its tests miss.

mod bodies;
mod command;
mod equivalent;
mod export;
mod html;
mod judge;
mod merge;
mod mutant;
mod operators;
mod project;
mod selection;
mod slips;
mod stryker;
mod table;
mod trial;

pub use command::Mutants;
