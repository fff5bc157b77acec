//! Makes small courses, runs `cargo runit` on them, and reads what it reports.

mod course;
mod results;
mod run;

use std::fs;
use std::path::{Path, PathBuf};

pub use course::{CATCHES_SUM, Course, DISPLAY_BUG, SUM_BUG, roman_with, suite};
pub use results::{Graded, Reason, Results};
pub use run::{Outcome, Run, cargo, grade, runit};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn example(path: &str) -> PathBuf {
    repository().join("examples").join(path)
}

/// A place that outlasts the run, for what is slow to build.
pub fn lasting(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs_err::read_to_string(path.as_ref()).unwrap()
}

/// Writes a file, and makes the folders above it.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// The manifest of a solution. It ends in `[dependencies]`, so that more can be appended.
pub fn manifest(name: &str) -> String {
    format!(
        "[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2024\"\n[workspace]\n\
         [dev-dependencies]\nrunit = {{ path = {:?} }}\n[dependencies]\n",
        repository().join("runit")
    )
}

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

#[track_caller]
pub fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "no {expected:?} in:\n{text}");
}
