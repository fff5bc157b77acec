//! Work is done again exactly when its content has changed.
//!
//! These suites are trusted, so that each can log its runs outside its own folder.

use std::fs::{self, File};
use std::io::Read;
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{
    CATCHES_SUM, Course, Outcome, Run, SUM_BUG, lasting, manifest, suite, uncached, write,
};

fn submit_logger(course: &Course, id: &str) {
    let log = course.path(&format!("{id}.log"));
    let logs = format!("fn test_logs(&self) {{ std::fs::write({log:?}, \"\").unwrap(); }}");
    course.submit_suite(id, uncached(&suite(&(logs + CATCHES_SUM))));
}

/// Whether it has run since this was last asked.
fn has_run(course: &Course, id: &str) -> bool {
    fs::remove_file(course.path(&format!("{id}.log"))).is_ok()
}

#[test]
fn a_repeated_run_does_only_what_has_changed() {
    let course = Course::new();
    let grade = || course.grader().arg("--trusted").run().results();
    let ran = || ["edited", "untouched"].map(|id| has_run(&course, id));
    submit_logger(&course, "edited");
    submit_logger(&course, "untouched");
    let first = grade();
    assert_eq!(ran(), [true, true]);
    assert_eq!(grade(), first);
    assert_eq!(ran(), [false, false]);

    submit_logger(&course, "edited");
    grade();
    assert_eq!(ran(), [true, false]);

    course.edit("assignment.toml", "10\n\n", "20\n\n");
    assert_eq!(grade().scores(), [("edited", 10.0), ("untouched", 10.0)]);
    assert_eq!(ran(), [false, false]);

    course.set("[limits]\ntimeout = 20");
    grade();
    assert_eq!(ran(), [true, true]);

    // What passed unconfined says nothing of a confined run.
    assert_eq!(course.grade()["untouched"].tests().invalid, ["test_logs"]);
}

#[test]
fn an_interrupted_run_keeps_what_is_finished_and_leaves_nothing_running() {
    let course = Course::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, flag) = (listener.local_addr().unwrap(), course.path("wait"));
    let waits = format!(
        r#"fn test_waits(&self) {{
            if std::fs::remove_file({flag:?}).is_ok() {{
                let mut line = std::net::TcpStream::connect("{address}").unwrap();
                std::thread::sleep(std::time::Duration::from_secs(8));
                std::io::Write::write_all(&mut line, b"outlived").unwrap();
            }}
        }}"#
    );
    write(&flag, "");
    submit_logger(&course, "finished");
    course.submit_suite("interrupted", suite(&(waits + CATCHES_SUM)));
    let mut command = course.grader();
    command.args(["--trusted", "--jobs", "1"]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut grader = command.spawn().unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut line = loop {
        if let Ok((line, _)) = listener.accept() {
            break line;
        }
        assert_eq!(grader.try_wait().unwrap(), None, "the grader ended early");
        thread::sleep(Duration::from_millis(10));
    };
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    Outcome::from(grader.wait_with_output().unwrap()).exits(130);
    assert!(has_run(&course, "finished"));

    let results = command.run().results();
    assert_eq!(results.scores(), [("finished", 5.0), ("interrupted", 5.0)]);
    assert!(!has_run(&course, "finished"));

    let mut heard = String::new();
    line.set_nonblocking(false).unwrap();
    line.read_to_string(&mut heard).unwrap();
    assert_eq!(heard, "", "a test went on after the grader had ended");
}

fn backdate(path: &Path) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000))
        .unwrap();
}

#[test]
fn a_changed_variant_is_noticed_whatever_its_file_time() {
    let course = Course::new();
    let path = format!("buggy/{SUM_BUG}.rs");
    course.submit_suite("honest", suite(CATCHES_SUM));
    backdate(&course.assignment().join(&path));
    assert_eq!(course.grade().scores(), [("honest", 5.0)]);
    course.edit(&path, "MAX.min", "MAX.max");
    backdate(&course.assignment().join(&path));
    assert_eq!(course.grade().scores(), [("honest", 0.0)]);
}

/// Cargo builds this one, and cargo goes by file times.
#[test]
fn a_changed_dependency_is_noticed_whatever_its_file_time() {
    let solution = lasting("backdated");
    let dependency = solution.join("answer/src/lib.rs");
    write(
        solution.join("Cargo.toml"),
        manifest("backdated") + "answer = { path = \"answer\" }",
    );
    write(
        solution.join("src/lib.rs"),
        "pub fn get() -> u8 { answer::ANSWER }",
    );
    write(
        solution.join("answer/Cargo.toml"),
        "[package]\nname = \"answer\"\nversion = \"0.1.0\"\nedition = \"2024\"",
    );
    let course = Course::empty();
    let settings = format!(
        "name = \"A\"\nsolution = {solution:?}\n[tests]\nfile = \"romantest.rs\"\npoints = 1"
    );
    let tests =
        "fn test_1(&self) { assert!(get() == 1); } fn test_2(&self) { assert!(get() == 2); }";
    course
        .put("assignment.toml", settings)
        .put("buggy/zero.rs", "pub fn get() -> u8 { 0 }")
        .submit_suite("both", suite(tests).replace("roman::", "backdated::"));
    for (answer, invalid) in [(1, "test_2"), (2, "test_1")] {
        write(&dependency, format!("pub const ANSWER: u8 = {answer};"));
        backdate(&dependency);
        assert_eq!(course.grade()["both"].tests().invalid, [invalid]);
    }
}
