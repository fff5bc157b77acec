//! What the tests of every command share: starting the binary, and reading and writing files.
#![allow(dead_code, reason = "each test target uses a part")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// `cargo runit SUBCOMMAND`, with the cache that all the tests share.
pub fn runit(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-runit"));
    command
        .args(["runit", subcommand])
        .env("RUNIT_CACHE", lasting("cache"));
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
}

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

#[track_caller]
pub fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "no {expected:?} in:\n{text}");
}
