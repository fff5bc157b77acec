//! Starts the binary and collects what it printed.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Output};

use super::{Results, lasting};

/// `cargo runit SUBCOMMAND`, with the cache that all the tests share.
pub fn runit(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-runit"));
    command
        .args(["runit", subcommand])
        .env("RUNIT_CACHE", lasting("cache"));
    command
}

/// `cargo runit grade`, for a report in JSON.
pub fn grade(assignment: &Path, submissions: &Path) -> Command {
    let mut command = runit("grade");
    command
        .args([assignment, submissions])
        .args(["--format", "json"]);
    command
}

/// Plain cargo, as a student would run it.
pub fn cargo(package: &Path) -> Command {
    let mut command = Command::new("cargo");
    command
        .current_dir(package)
        .env("CARGO_TARGET_DIR", lasting("plain-cargo"))
        .env("CARGO_PROFILE_DEV_DEBUG", "0");
    command
}

pub trait Run {
    fn run(&mut self) -> Outcome;

    /// Waits until no other test runs a command: for one that takes what the others need.
    fn run_alone(&mut self) -> Outcome;
}

impl Run for Command {
    fn run(&mut self) -> Outcome {
        run_locked(self, File::lock_shared)
    }

    fn run_alone(&mut self) -> Outcome {
        run_locked(self, File::lock)
    }
}

/// The lock is a file because nextest gives each test a process.
fn run_locked(command: &mut Command, lock: fn(&File) -> std::io::Result<()>) -> Outcome {
    let file = File::create(lasting("commands.lock")).unwrap();
    lock(&file).unwrap();
    command.output().unwrap().into()
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        let Outcome { stdout, stderr, .. } = &self;
        assert_eq!(self.code, Some(code), "\n{stderr}\n{stdout}");
        self
    }

    /// The report of a grading that succeeded.
    #[track_caller]
    pub fn results(self) -> Results {
        Results::parse(&self.exits(0).stdout)
    }
}
