//! `cargo runit evolve`, tested through the real binary.

#[path = "../common/mod.rs"]
mod common;
mod findings;
mod lone;
mod mistakes;
mod packages;
mod support;
