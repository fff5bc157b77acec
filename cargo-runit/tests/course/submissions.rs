//! Finding each student's files, and making the most of those that do not compile.

use std::os::unix::fs::symlink;

use crate::support::{
    CATCHES_SUM, Course, Reason, Run, SUM_BUG, assert_says, example, grade, replaced, roman_with,
    suite,
};

#[test]
fn files_are_found_as_students_send_them() {
    let (course, text) = (Course::new(), suite(CATCHES_SUM));
    let utf16 = format!("\u{feff}{text}");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    course
        .submit("__MACOSX/._class", b"\0\x05\x16\x07")
        .submit("bare-file.rs", &text)
        .submit_suite("bom", format!("\u{feff}{text}"))
        .submit("capitals/RomanTest.rs", &text)
        .submit_suite("crlf", text.replace('\n', "\r\n"))
        .submit_suite("identical-copies", &text)
        .submit_suite("identical-copies/backup", &text)
        .submit_suite("latin-1", [b"// caf\xe9\n", text.as_bytes()].concat())
        .submit_suite("mac-litter", &text)
        .submit("mac-litter/__MACOSX/._romantest.rs", b"\0\x05\x16\x07")
        .submit_suite("nested/project/tests", &text)
        .submit("resubmitted/romantest-1.rs", &text)
        .submit_suite("utf-16", utf16);
    let ids = [
        "bare-file",
        "bom",
        "capitals",
        "crlf",
        "identical-copies",
        "latin-1",
        "mac-litter",
        "nested",
        "resubmitted",
        "utf-16",
    ];
    assert_eq!(course.grade().scores(), ids.map(|id| (id, 5.0)));
}

#[test]
fn one_students_folder_or_file() {
    let course = Course::new();
    course.submit_suite("alone", suite(CATCHES_SUM));
    for (path, id) in [("alone", "alone"), ("alone/romantest.rs", "romantest")] {
        let mut command = grade(&course.assignment(), &course.submissions().join(path));
        assert_eq!(command.run().results().scores(), [(id, 5.0)]);
    }
}

#[test]
fn an_empty_class_is_an_error() {
    let course = Course::new();
    course.submit("notes.txt", "");
    assert_says(&course.grader().run().exits(2).stderr, "no submissions");
}

#[test]
fn a_bad_file_is_that_students_result_alone() {
    let (course, text) = (Course::new(), suite(CATCHES_SUM));
    course
        .submit_suite("ambiguous", &text)
        .submit("ambiguous/romantest-2.rs", suite("fn test_other(&self) {}"))
        .submit_suite("empty", "")
        .submit_suite("honest", &text)
        .submit("missing/notes.txt", "")
        .submit_suite("plain-tests", "#[test] fn test_nothing() {}")
        .submit_code("type-error", roman_with("to_roman", "let _: u8 = \"\";"))
        .submit_suite("unclosed", suite("fn test_open(&self) { ( }"));
    let results = course.grade();
    let problems = |id| results[id].tests().problems.text();
    assert_says(&problems("ambiguous"), "romantest-2.rs\nromantest.rs");
    assert_says(&problems("empty"), "there are no tests");
    assert_says(&problems("missing"), "romantest.rs is missing");
    assert_says(&problems("plain-tests"), "not `#[test]` functions");
    assert_says(&problems("unclosed"), "not matched");
    let error = &results["type-error"].code().problems.0[0];
    let at = error.at.as_ref().unwrap();
    assert_says(&error.message, "mismatched types");
    assert_eq!((at.file.as_str(), at.number), ("roman.rs", 25));
    for (id, score) in results.scores() {
        assert_eq!(score, if id == "honest" { 5.0 } else { 0.0 }, "{id}");
    }
}

#[test]
fn only_the_named_files_are_taken() {
    let course = Course::new();
    let marker = course.path("build-script-ran");
    let script = format!("fn main() {{ std::fs::write({marker:?}, \"\").unwrap(); }}");
    let manifest = "[package]\nname = \"roman\"\n[dev-dependencies]\nrunit = { path = \"runit\" }";
    course
        .submit_suite("project/tests", suite(CATCHES_SUM))
        .submit("project/Cargo.toml", manifest)
        .submit("project/build.rs", script)
        .submit(
            "project/.cargo/config.toml",
            "build.rustflags = ['--no-such-flag']",
        )
        .submit(
            "project/runit/src/lib.rs",
            "compile_error!(\"their own runit\");",
        );
    assert_eq!(course.grade().scores(), [("project", 5.0)]);
    assert!(!marker.exists());
}

#[test]
fn a_link_to_the_solution_is_not_followed() {
    let course = Course::new();
    course.submit("links/notes.txt", "");
    let solution = example("roman-assignment/solution/src/lib.rs");
    symlink(solution, course.submissions().join("links/roman.rs")).unwrap();
    assert_eq!(course.grade().scores(), [("links", 0.0)]);
}

#[test]
fn denied_warnings_fail_no_build() {
    let course = Course::new();
    let strict = |text: String| format!("#![deny(warnings)]\n{text}\nfn never_called() {{}}");
    let unused = roman_with("value", "let unused = 1; return 1;");
    course
        .put("buggy/warns.rs", strict(unused))
        .submit_suite("strict", strict(suite(CATCHES_SUM)))
        .submit_code("strict", strict(roman_with("to_roman", "")));
    let strict = &course.grade()["strict"];
    assert_eq!(strict.tests().caught, [SUM_BUG, "warns"]);
    assert_eq!(strict.code().score, 10.0);
}

#[test]
fn a_test_that_does_not_compile_is_dropped_alone() {
    let course = Course::new();
    let methods = format!(
        "fn test_unknown_function(&self) {{ to_greek(1); }}
        fn test_moved_value(&self) {{ let text = to_roman(1); drop(text); drop(text); }}
        fn helper(&self) -> u32 {{ \"one\" }}
        fn test_broken_helper(&self) {{ self.helper(); }}
        {CATCHES_SUM}"
    );
    course.submit_suite("partly", suite(&methods));
    let results = course.grade();
    let tests = results["partly"].tests();
    assert_eq!(tests.caught, [SUM_BUG]);
    for (test, line, error) in [
        ("test_unknown_function", 8, "to_greek"),
        ("test_moved_value", 9, "moved value"),
        ("test_broken_helper", 10, "mismatched types"),
    ] {
        let why = tests.why(test);
        assert_eq!(why.reason, Reason::DoesNotCompile);
        assert_says(&why.remarks.text(), error);
        assert_eq!(why.remarks.0[0].at.as_ref().unwrap().number, line);
    }
}

#[test]
fn a_test_that_compiles_against_only_some_implementations() {
    let course = Course::new();
    let without_max = |text: String| replaced(&text, "pub const MAX", "const MAX");
    let uses_max = "fn test_max(&self) { self.assert_true(MAX == 3999); }";
    let both = suite(&format!("{CATCHES_SUM}\n{uses_max}"));
    course
        .put(
            "buggy/hides_max.rs",
            without_max(roman_with("to_roman", "")),
        )
        .submit_suite("uses-max", &both);
    let results = course.grade();
    assert_eq!(results["uses-max"].tests().caught, [SUM_BUG]);

    std::fs::remove_file(course.assignment().join("buggy/hides_max.rs")).unwrap();
    course.put(
        "correct/hides_max.rs",
        without_max(roman_with("to_roman", "")),
    );
    let results = course.grade();
    let tests = results["uses-max"].tests();
    let why = tests.why("test_max");
    assert_eq!(tests.caught, [SUM_BUG]);
    assert_eq!(
        (why.reason, why.on.as_str()),
        (Reason::DoesNotCompile, "hides_max")
    );
}

#[test]
fn a_staff_test_that_does_not_compile_against_the_code_fails_alone() {
    let course = Course::new();
    let code = replaced(&roman_with("to_roman", ""), "fn checked_add", "fn plus");
    course.submit_code("renames", code);
    let results = course.grade();
    let code = results["renames"].code();
    assert_eq!(code.failed, ["test_sum_stays_in_range"]);
    assert_says(&code.why_failed[&code.failed[0]].text(), "checked_add");
}
