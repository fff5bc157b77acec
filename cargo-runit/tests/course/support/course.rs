//! A throwaway assignment and its class. All share the Roman example's solution, which is built once.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Outcome, Results, Run, example, grade, lasting, read, replaced, runit, write};

pub const DISPLAY_BUG: &str = "displays_in_lower_case";
pub const SUM_BUG: &str = "sum_stops_at_the_largest";

/// A valid test that catches `SUM_BUG` alone, for 5 points.
pub const CATCHES_SUM: &str = "fn test_sum(&self) { let n = Numeral::new(2000).unwrap(); \
                               self.assert_true(n.checked_add(n).is_none()); }";

/// A whole suite for the Roman library, with these methods from line 8 on.
pub fn suite(methods: &str) -> String {
    format!(
        "use roman::*;\nuse runit::TestSuite;\n#[derive(Default)]\nstruct RomanTest;\n\
         impl TestSuite for RomanTest {{}}\n#[runit::suite]\nimpl RomanTest {{\n{methods}\n}}\n"
    )
}

/// The Roman solution with `statements` at the start of `function`.
pub fn roman_with(function: &str, statements: &str) -> String {
    let solution = read(example("roman-assignment/solution/src/lib.rs"));
    let signature = format!("fn {function}(");
    let line = solution.lines().find(|line| line.contains(&signature));
    let line = line.expect("the solution has this function");
    replaced(&solution, line, &format!("{line} {statements}"))
}

pub struct Course(TempDir);

impl Course {
    pub fn empty() -> Course {
        Course(tempfile::tempdir_in(lasting("")).unwrap())
    }

    /// Gives 10 points for `romantest.rs` over `DISPLAY_BUG` and `SUM_BUG`, and 10 for `roman.rs`
    /// over ten staff tests. Its one other correct implementation words errors differently.
    pub fn new() -> Course {
        let course = Course::empty();
        let settings = format!(
            "name = \"Small\"\nsolution = {:?}\nstaff-suite = \"romantest.rs\"\n\n\
             [tests]\nfile = \"romantest.rs\"\npoints = 10\n\n\
             [implementation]\nfile = \"roman.rs\"\npoints = 10\n",
            example("roman-assignment/solution")
        );
        course
            .put("assignment.toml", settings)
            .copy("romantest.rs")
            .copy("correct/other_wording.rs")
            .copy(&format!("buggy/{DISPLAY_BUG}.rs"))
            .copy(&format!("buggy/{SUM_BUG}.rs"));
        course
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn assignment(&self) -> PathBuf {
        self.path("assignment")
    }

    pub fn submissions(&self) -> PathBuf {
        self.path("submissions")
    }

    /// Writes a file of the assignment.
    pub fn put(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        write(self.assignment().join(path), contents);
        self
    }

    /// Takes a file from the Roman example.
    pub fn copy(&self, path: &str) -> &Self {
        self.put(path, read(example("roman-assignment").join(path)))
    }

    /// Replaces some text in a file of the assignment.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = read(self.assignment().join(path));
        self.put(path, replaced(&text, old, new))
    }

    /// Adds to the end of assignment.toml.
    pub fn set(&self, section: &str) -> &Self {
        let text = read(self.assignment().join("assignment.toml"));
        self.put("assignment.toml", format!("{text}\n{section}\n"))
    }

    /// Writes a file among the submissions.
    pub fn submit(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        write(self.submissions().join(path), contents);
        self
    }

    pub fn submit_suite(&self, id: &str, text: impl AsRef<[u8]>) -> &Self {
        self.submit(&format!("{id}/romantest.rs"), text)
    }

    pub fn submit_code(&self, id: &str, text: impl AsRef<[u8]>) -> &Self {
        self.submit(&format!("{id}/roman.rs"), text)
    }

    /// The command that grades the class, for a report in JSON.
    pub fn grader(&self) -> Command {
        grade(&self.assignment(), &self.submissions())
    }

    #[track_caller]
    pub fn grade(&self) -> Results {
        self.grader().run().results()
    }

    #[track_caller]
    pub fn report(&self, format: &str) -> String {
        let mut command = runit("grade");
        command.args([self.assignment(), self.submissions()]);
        command.args(["--format", format]).run().exits(0).stdout
    }

    pub fn check(&self) -> Outcome {
        runit("check").arg(self.assignment()).run()
    }
}
