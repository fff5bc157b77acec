//! Starts the grader and reads its report.

use std::path::Path;
use std::process::Command;

use super::{Outcome, Results, runit};

/// `cargo runit grade`, for a report in JSON.
pub fn grade(assignment: &Path, submissions: &Path) -> Command {
    let mut command = runit("grade");
    command
        .args([assignment, submissions])
        .args(["--format", "json"]);
    command
}

impl Outcome {
    /// The report of a grading that succeeded.
    #[track_caller]
    pub fn results(self) -> Results {
        Results::parse(&self.exits(0).stdout)
    }
}
