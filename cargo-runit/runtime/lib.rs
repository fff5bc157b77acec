//! What the grader links into a suite: a `main` that runs tests on request, each batch in a fresh
//! process, and the functions that a merged library calls.
#![cfg(unix)]

mod platform;
mod probe;
#[allow(dead_code, reason = "the grader uses the other half")]
mod protocol;
mod serve;

pub use probe::{Once, enter, step};
