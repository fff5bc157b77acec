//! Makes small courses, runs `cargo runit` on them, and reads what it reports.

#[path = "../../common/mod.rs"]
mod common;
mod course;
mod results;
mod run;

pub use common::*;
pub use course::{CATCHES_SUM, Course, DISPLAY_BUG, SUM_BUG, roman_with, suite};
pub use results::{Graded, Reason, Results};
pub use run::grade;

/// `text` with a comment that no cached result has, so that it is really run.
pub fn uncached(text: &str) -> String {
    format!("{text}\n// {:x}\n", fastrand::u128(..))
}

/// Like `str::replace`, but a specimen cannot silently stay as it was.
#[track_caller]
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old:?} must occur once");
    text.replace(old, new)
}
