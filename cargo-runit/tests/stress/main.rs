//! `cargo runit stress`, tested through the real binary with real compilers.
#![cfg(unix)]

/// Skips the test unless these are installed.
macro_rules! needs {
    ($($tool:literal),*) => {
        if $($crate::support::lacks($tool))||* {
            return;
        }
    };
}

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
