//! `cargo runit mutants`, tested through the real binary on tiny packages.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod export;
mod language;
mod long;
mod operators;
mod reports;
mod selection;
mod support;
mod verdicts;
