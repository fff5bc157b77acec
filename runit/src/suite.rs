//! The trait that a suite implements.

use std::fmt::Display;

use crate::results::Results;
use crate::{check, executor};

/// A group of tests that start from the same state.
///
/// The tests are the methods of an `impl` block marked [`#[runit::suite]`](macro@crate::suite).
/// Each gets a fresh [`Default`] value, then [`setup`](Self::setup), the test itself, and
/// [`teardown`](Self::teardown).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a test suite yet",
    label = "add `impl runit::TestSuite for {Self} {{}}`"
)]
pub trait TestSuite: Default + 'static {
    /// Runs before each test.
    fn setup(&mut self) {}

    /// Runs after each test, even if the test or `setup` panicked.
    fn teardown(&mut self) {}

    /// Makes the test FAIL unless `condition` is true. The test goes on either way.
    ///
    /// Inside a `#[runit::suite]` block, a failure also shows the values in the condition.
    ///
    /// # Panics
    ///
    /// If the condition is false and no test is running, since the failure would be lost.
    #[track_caller]
    fn assert_true(&self, condition: bool) {
        check::check(check::plain(condition), self);
    }

    /// The same, with a message for the report, such as `format_args!("in row {row}")`.
    #[track_caller]
    fn assert_with(&self, condition: bool, message: impl Display) {
        check::check(check::explained(check::plain(condition), &message), self);
    }

    /// Makes the test FAIL unless `action` panics. The test goes on either way.
    #[track_caller]
    fn assert_panics<R>(&self, action: impl FnOnce() -> R) {
        check::check(check::panics(action), self);
    }

    /// Runs an `async` test. As it stands it drives only futures that need no runtime, so override
    /// it to use yours.
    fn block_on<T>(future: impl Future<Output = T>) -> T {
        executor::block_on(future)
    }

    /// Runs this suite's tests in this process, in source order, catching panics.
    ///
    /// Output is not captured and there is no time limit; a crash ends the process.
    ///
    /// # Panics
    ///
    /// If the type has no `#[runit::suite]` block.
    #[track_caller]
    fn run() -> Results {
        Results::of::<Self>()
    }
}
