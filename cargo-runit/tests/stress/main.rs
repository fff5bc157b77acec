//! `cargo runit stress`, tested through the real binary with real compilers.
#![cfg(unix)]

mod builds;
#[path = "../common/mod.rs"]
mod common;
mod comparison;
mod example;
mod failures;
mod faults;
mod generators;
mod interrupt;
mod languages;
mod shrinking;
mod support;
mod verdicts;
