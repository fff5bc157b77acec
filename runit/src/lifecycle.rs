//! One test, from a fresh suite to its teardown.

use std::fmt::Debug;

use crate::check::debug_text;
use crate::journal::Journal;
use crate::outcome::{Entry, Exception, Phase};
use crate::suite::TestSuite;

/// Runs `test` on a fresh suite. A panic in any phase is recorded, and hides no later one.
pub fn lifecycle<S: TestSuite>(journal: &Journal, test: &mut dyn FnMut(&mut S)) {
    // The byte gives even an empty suite an address of its own, by which other threads find it.
    // runit: equivalent(constant): only its address is used
    let mut slot = (None, 0_u8);
    journal.attempt(Phase::Default, &mut || slot.0 = Some(S::default()));
    let Some(suite) = &mut slot.0 else { return };
    journal.belongs_to(suite);
    if journal.attempt(Phase::Setup, &mut || suite.setup()) {
        journal.attempt(Phase::Test, &mut || test(suite));
    }
    journal.attempt(Phase::Teardown, &mut || suite.teardown());
    // runit: equivalent(with `true`): it only saves time
    if std::mem::needs_drop::<S>() {
        journal.attempt(Phase::Drop, &mut || drop(slot.0.take()));
    }
}

/// Records what a test returned.
pub fn returned(journal: &Journal, value: impl Returned) {
    if let Some(error) = value.error() {
        journal.write(Entry::Raised(Exception::Returned(error)));
    }
}

#[diagnostic::on_unimplemented(
    message = "a test cannot return `{Self}`",
    label = "return nothing, or a `Result<(), E>` where `E: Debug`",
    note = "to check a condition, call `self.assert_true(condition)`"
)]
pub trait Returned {
    fn error(self) -> Option<String>;
}

#[diagnostic::do_not_recommend]
impl Returned for () {
    fn error(self) -> Option<String> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<E: Debug> Returned for Result<(), E> {
    fn error(self) -> Option<String> {
        self.err()
            .map(|error| debug_text(&error, crate::panics::MESSAGE_LIMIT))
    }
}
