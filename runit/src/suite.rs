//! The trait that a suite implements.

use crate::check;
use crate::results::Results;

/// A group of tests that start from the same state.
///
/// The tests are the methods of an `impl` block marked [`#[runit::suite]`](macro@crate::suite).
/// Each gets a fresh [`Default`] value, then [`setup`](Self::setup), the test itself, and
/// [`teardown`](Self::teardown). Those two are the methods to override.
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

    /// Makes the test FAIL unless `action` panics. The test goes on either way.
    #[track_caller]
    fn assert_panics<R>(&self, action: impl FnOnce() -> R) {
        check::check(check::panics(action), self);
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
