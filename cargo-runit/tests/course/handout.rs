//! What students are handed builds, holds no answers, and warns them of what the grader refuses.

use std::path::Path;

use walkdir::WalkDir;

use crate::support::{
    CATCHES_SUM, Course, Outcome, Run, assert_says, cargo, example, lasting, read, repository,
    runit, suite, write,
};

const PLEDGE: &str =
    "// I wrote this file myself, and I gave and took no help that the course forbids.\n";

fn hand_out(assignment: &Path, out: &Path) -> Outcome {
    runit("handout").arg(assignment).arg("--out").arg(out).run()
}

fn texts(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| read(entry.path())).collect()
}

#[test]
fn holds_no_answers() {
    let (course, assignment) = (Course::empty(), example("graph-assignment"));
    hand_out(&assignment, &course.path("out")).exits(0);
    assert_says(&read(course.path("out/handout.md")), "pledge");
    let mut answers = texts(&assignment.join("buggy"));
    answers.extend(texts(&assignment.join("correct")));
    answers.push(read(repository().join("graph/src/graph.rs")));
    answers.push(read(repository().join("graph-tests/src/graphtest.rs")));
    for text in texts(&course.path("out")) {
        assert!(
            answers.iter().all(|answer| !text.contains(answer)),
            "{text}"
        );
        // Either would lead to the whole repository.
        assert!(!text.contains("git ="), "{text}");
        assert!(!text.contains(repository().to_str().unwrap()), "{text}");
    }
}

#[test]
fn refuses_to_give_away_an_answer_or_to_overwrite() {
    let course = Course::new();
    let refusal = || {
        hand_out(&course.assignment(), &course.path("out"))
            .exits(2)
            .stderr
    };
    assert_says(&refusal(), "starter");
    let staff_suite = read(course.assignment().join("romantest.rs"));
    course.put("starter/tests/romantest.rs", staff_suite);
    assert_says(&refusal(), "is one of the answers");
    assert!(!course.path("out").exists());
    write(course.path("out/mine.txt"), "");
    assert_says(&refusal(), "is not empty");
}

/// Statements that cost the test that holds them all its points.
fn refused() -> Vec<(&'static str, String)> {
    let short = [
        ("unsafe", "unsafe {}"),
        ("extern", "extern \"C\" fn f() {}"),
        ("private", "use runit::__private::*;"),
        ("reserved-name", "let __runit_x = 1;"),
        ("include", "include!(\"other.rs\");"),
        ("include-str", "include_str!(\"other.rs\");"),
        ("include-bytes", "include_bytes!(\"other.rs\");"),
        ("env", "env!(\"CARGO_PKG_NAME\");"),
        ("option-env", "option_env!(\"HOME\");"),
        ("module-file", "#[path = \"other.rs\"] mod other;"),
        ("other-crate", "use proc_macro2::Span;"),
    ];
    let many = String::from_iter((0..5001).map(|at| format!("fn test_{at}() {{}}")));
    let long = [
        ("deep", format!("{}{}", "{".repeat(300), "}".repeat(300))),
        ("large", " ".repeat(1 << 20)),
        ("many-tests", many),
    ];
    let short = short.map(|(name, text)| (name, text.to_owned()));
    short.into_iter().chain(long).collect()
}

#[test]
fn builds_and_its_own_tests_catch_what_the_grader_refuses() {
    // One path for every run, or the shared build folder would grow.
    let out = lasting("handout");
    let _ = std::fs::remove_dir_all(&out);
    hand_out(&example("graph-assignment"), &out).exits(0);
    let starter = cargo(&out).arg("test").run().exits(101);
    assert_says(&starter.stdout, "lacks the pledge");

    let (code, tests) = (out.join("src/graph.rs"), out.join("tests/graphtest.rs"));
    let sample = example("graph-assignment/submissions/thorough/graph.rs");
    write(code, read(sample));
    write(&tests, read(&tests) + PLEDGE);
    let finished = cargo(&out).arg("test").run().exits(0);
    assert_says(&finished.stdout, "test_added_node_is_present ... ok");

    let course = Course::new();
    let mut unwarned = Vec::new();
    for (name, statements) in refused().into_iter().chain([("harmless", String::new())]) {
        let text = suite(&CATCHES_SUM.replacen('{', &format!("{{ {statements}"), 1)) + PLEDGE;
        course.submit_suite(name, &text);
        write(&tests, text);
        let rules = cargo(&out).args(["test", "--test", "grader_rules"]).run();
        if !rules.stdout.contains("test result: FAILED") {
            unwarned.push(name);
        }
    }
    for (id, score) in course.grade().scores() {
        assert_eq!(score > 0.0, id == "harmless", "{id}");
    }
    assert_eq!(unwarned, ["harmless"]);
}

#[test]
fn a_starter_that_would_mislead_is_refused_and_is_a_defect() {
    let course = Course::new();
    let solution = read(example("roman-assignment/solution/src/lib.rs"));
    course
        .put("starter/src/lib.rs", format!("{PLEDGE}{solution}"))
        .put("starter/tests/romantest.rs", "")
        .put(
            "starter/Cargo.toml",
            "[dev-dependencies]\nrunit.path = '../../runit'",
        );
    let refusal = hand_out(&course.assignment(), &course.path("out"))
        .exits(2)
        .stderr;
    for text in [refusal, course.check().exits(1).stdout] {
        assert_says(&text, "lib.rs is one of the answers");
        assert_says(&text, "starter/ has no roman.rs");
        assert_says(&text, "must find the framework in the handout");
    }
}
