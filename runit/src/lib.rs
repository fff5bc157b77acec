//! An xUnit test framework whose checks explain themselves and whose runner survives any test.
//!
//! ```
//! use runit::{TestSuite, Verdict};
//!
//! #[derive(Default)]
//! struct StackTest {
//!     stack: Vec<i32>,
//! }
//!
//! impl TestSuite for StackTest {
//!     fn setup(&mut self) {
//!         self.stack.push(7);
//!     }
//! }
//!
//! #[runit::suite]
//! impl StackTest {
//!     fn test_pop_gives_the_last_push(&mut self) {
//!         self.assert_true(self.stack.pop() == Some(7));
//!     }
//! }
//!
//! assert_eq!(StackTest::run()["test_pop_gives_the_last_push"], Verdict::Pass);
//! ```
//!
//! `cargo test` and cargo-nextest run such a suite as it stands. A binary calls [`main`].

mod cases;
mod check;
#[cfg(feature = "evolve")]
mod evolving;
mod executor;
mod grading;
mod harness;
mod in_process;
mod journal;
mod libtest;
mod lifecycle;
mod options;
mod outcome;
mod panics;
mod platform;
mod pool;
mod property;
mod registry;
mod report;
mod results;
mod suite;

pub use harness::main;
pub use outcome::Verdict;
pub use panics::skip;
pub use results::Results;
pub use runit_gen::{Generate, Ranged, Source, assume, graphs};
pub use runit_macros::{Generate, suite};
pub use suite::TestSuite;
#[cfg(feature = "evolve")]
pub use {runit_gen::evolve, runit_macros::trace};

/// What the macros expand to, and what the grader calls. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use inventory::submit;

    pub use crate::check::*;
    #[cfg(feature = "evolve")]
    pub use crate::evolving::evolve;
    pub use crate::grading::{Problem, registered, skip_shrinking, with_runner};
    pub use crate::libtest::run_under_libtest;
    pub use crate::lifecycle::{lifecycle, returned};
    pub use crate::property::property;
    pub use crate::registry::{Method, Suite};
}
