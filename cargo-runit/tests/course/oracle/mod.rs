//! The grader's verdicts equal those of the slow way: swap each file in, build it with cargo, and
//! run each test alone.

mod variants;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use cargo_metadata::Message;

use crate::support::{Course, Run, cargo, lasting, manifest, write};
use variants::{SOLUTION, Variant};

const SUITES: &str = include_str!("shelftest.rs");
/// For the grader and the oracle alike. Each finite test takes a hundredth of it at most.
const TIMEOUT: &str = "4";

type Names = BTreeSet<String>;

/// The file with only these of its suites, counted from 1.
fn suites(wanted: &[usize]) -> String {
    let parts = Vec::from_iter(SUITES.split("// ---"));
    [0].iter().chain(wanted).map(|&at| parts[at]).collect()
}

fn tests_in(suite: &str) -> Names {
    let words = suite.split([' ', '(']);
    let tests = words.filter(|word| word.starts_with("test_"));
    tests.map(str::to_owned).collect()
}

fn names(list: &[String]) -> Names {
    list.iter().cloned().collect()
}

/// Makes a package at a lasting path, and locks it against other tests.
fn package(name: &str) -> (PathBuf, File) {
    let folder = lasting(name);
    let lock = File::create(folder.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    write(folder.join("Cargo.toml"), manifest("shelf"));
    write(folder.join("src/lib.rs"), SOLUTION);
    (folder, lock)
}

/// The tests that do not pass on `module`.
fn failures(module: &str) -> Names {
    let (folder, _lock) = package("oracle-swapped");
    write(folder.join("src/lib.rs"), module);
    write(folder.join("tests/shelftest.rs"), SUITES);
    let mut build = cargo(&folder);
    build.args([
        "test",
        "--no-run",
        "--test=shelftest",
        "--message-format=json",
    ]);
    let messages = build.run().exits(0).stdout;
    let program = Message::parse_stream(messages.as_bytes()).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    let program = program.unwrap();
    let list = Command::new(&program).arg("--list").run().exits(0).stdout;
    let paths = Vec::from_iter(list.lines().filter_map(|line| line.strip_suffix(": test")));
    assert_eq!(paths.len(), tests_in(SUITES).len());
    let fails = |path: &&str| {
        let mut alone = Command::new(&program);
        alone.args(["--exact", path]).env("RUNIT_TIMEOUT", TIMEOUT);
        alone.run().code != Some(0)
    };
    let method = |path: &str| path.rsplit("::").next().unwrap().to_owned();
    paths.into_iter().filter(fails).map(method).collect()
}

/// Grades two suites, and the variants named in `as_code` as students' code. Returns what the
/// oracle says that the fuller suite misses.
fn assert_agrees(variants: &[Variant], as_code: &[&str]) -> Names {
    let course = Course::empty();
    let (solution, _lock) = package("oracle-solution");
    let settings = format!(
        "name = \"Shelf\"\nsolution = {solution:?}\nstaff-suite = \"staff.rs\"\n\
         [tests]\nfile = \"shelftest.rs\"\npoints = 1\n\
         [implementation]\nfile = \"shelf.rs\"\npoints = 1\n[limits]\ntimeout = {TIMEOUT}"
    );
    let (staff, students) = (
        suites(&[1]),
        [("weak", suites(&[2])), ("full", suites(&[1, 2, 3]))],
    );
    course
        .put("assignment.toml", settings)
        .put("staff.rs", &staff);
    for (id, suite) in &students {
        course.submit(&format!("{id}/shelftest.rs"), suite);
    }
    let (mut invalid, mut bugs) = (failures(SOLUTION), Vec::new());
    for variant in variants {
        course.put(&format!("{}.rs", variant.path), &variant.given);
        let failed = failures(&variant.whole);
        match variant.path.strip_prefix("buggy/") {
            Some(name) => bugs.push((name, failed)),
            None => invalid.extend(failed),
        }
    }
    for name in as_code {
        let variant = variants.iter().find(|variant| variant.path.ends_with(name));
        course.submit(&format!("{name}/shelf.rs"), &variant.unwrap().whole);
    }
    let results = course.grade();

    for (id, suite) in &students {
        let (own, graded) = (tests_in(suite), results[id].tests());
        let valid = &own - &invalid;
        let (missed, caught): (Vec<_>, Vec<_>) = bugs
            .iter()
            .partition(|(_, failed)| failed.is_disjoint(&valid));
        let listed = |bugs: &[&(&str, Names)]| bugs.iter().map(|bug| bug.0.to_owned()).collect();
        assert_eq!(names(&graded.invalid), &own & &invalid, "{id}: invalid");
        assert_eq!(names(&graded.caught), listed(&caught), "{id}: caught");
        assert_eq!(names(&graded.missed), listed(&missed), "{id}: missed");
        for (bug, failed) in caught {
            let test = &graded.caught_by[*bug];
            assert!((failed & &valid).contains(test), "{id}: {test} on {bug}");
        }
    }
    let staff = tests_in(&staff);
    for (name, failed) in bugs.iter().filter(|(name, _)| as_code.contains(name)) {
        let graded = results[name].code();
        assert_eq!(names(&graded.failed), &staff & failed, "{name}: failed");
        assert_eq!(names(&graded.passed), &staff - failed, "{name}: passed");
    }
    names(&results["full"].tests().missed)
}

#[test]
fn verdicts_equal_those_of_swapping_each_file_in() {
    let as_code = ["other_layout", "const_fn", "static", "endless", "slow"];
    let missed = assert_agrees(&variants::all(), &as_code);
    assert_eq!(missed, Names::from(["slow".to_owned()]));
}

/// A few milliseconds, but a million times the solution's steps.
#[test]
fn a_far_slower_variant_that_ends_is_not_taken_for_endless() {
    assert_agrees(&[variants::slow("buggy/far_slower", "1_000_000")], &[]);
}
