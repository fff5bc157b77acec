//! `cargo runit check` finds each kind of defect. Its exit code 2 is tested with the settings.

use crate::support::{CATCHES_SUM, Course, Run, SUM_BUG, assert_says, read, roman_with, suite};

#[test]
fn a_sound_assignment() {
    assert_eq!(
        Course::new().check().exits(0).stdout,
        "Small: implementations: 2 correct, 2 buggy; builds: 1; defects: 0\n"
    );
}

#[test]
fn every_defect_of_the_variants_is_listed_at_once() {
    let course = Course::new();
    let sum_bug = read(course.assignment().join(format!("buggy/{SUM_BUG}.rs")));
    // The staff suite makes this call once, so it fails under about half of the hash seeds.
    let by_hash_order = "use std::hash::{BuildHasher, RandomState};
        if n == 1666 && RandomState::new().hash_one(0) % 2 == 0 { return None; }";
    let staff = "fn test_wide(&self) { self.assert_true(to_roman(1666).is_some()); }";
    course
        .put("romantest.rs", suite(&format!("{CATCHES_SUM}\n{staff}")))
        .put("buggy/sometimes.rs", roman_with("to_roman", by_hash_order))
        .put(
            "buggy/type_error.rs",
            "pub fn to_roman(n: u32) -> Option<String> { n }",
        )
        .put(
            "buggy/unclosed.rs",
            "\npub fn to_roman(n: u32) -> Option<String> {",
        )
        .put(
            "buggy/unchanged.rs",
            roman_with("to_roman", "/* a comment */"),
        )
        .put("buggy/twin.rs", sum_bug.replace("    ", "\t"));
    let stdout = course.check().exits(1).stdout;
    assert_eq!(
        Vec::from_iter(stdout.lines().filter(|line| !line.starts_with(' '))),
        [
            "buggy/type_error.rs does not compile",
            "buggy/unclosed.rs does not compile",
            "buggy/twin.rs is identical to buggy/sum_stops_at_the_largest.rs",
            "buggy/unchanged.rs is identical to the solution",
            "buggy/displays_in_lower_case.rs is missed by the staff suite",
            "buggy/sometimes.rs is only sometimes caught by the staff suite (test_wide)",
            "buggy/unchanged.rs is missed by the staff suite",
            "Small: implementations: 2 correct, 7 buggy; builds: 1; defects: 7",
        ]
    );
    assert_says(&stdout, "mismatched types");
    assert_says(&stdout, "line 2");
}

#[test]
fn a_staff_test_that_fails_on_correct_code_is_named_and_stops_grading() {
    let course = Course::new();
    let tests = r#"impl RomanTest {
        fn test_wrong(&self) { self.assert_true(to_roman(4).unwrap() == "IIII"); }
        fn test_pins(&self) { self.assert_true(from_roman("VV").unwrap_err().contains("VV")); }"#;
    course
        .edit("romantest.rs", "impl RomanTest {", tests)
        .submit_suite("honest", suite(CATCHES_SUM));
    let stdout = course.check().exits(1).stdout;
    assert_says(&stdout, "test_wrong, on solution, does not pass");
    assert_says(&stdout, "test_pins, on other_wording, fails on another");
    assert_says(&stdout, "may have any wording");
    assert_says(&stdout, "defects: 2");
    assert_says(&course.grader().run().exits(2).stderr, "cargo runit check");
}

#[test]
fn a_staff_suite_that_does_not_compile_is_one_defect() {
    let course = Course::new();
    course.put(
        "romantest.rs",
        suite("fn test_typo(&self) { to_romen(1); }"),
    );
    let stdout = course.check().exits(1).stdout;
    assert_says(&stdout, "the staff suite:8: error: cannot find function");
    assert_says(&stdout, "defects: 1");
}

#[test]
fn a_weight_for_no_staff_test() {
    let course = Course::new();
    course.set("[implementation.weights]\ntest_pairs_substract = 2");
    let stdout = course.check().exits(1).stdout;
    assert_says(&stdout, "did you mean `test_pairs_subtract`?");
}

#[test]
fn no_staff_suite() {
    let course = Course::new();
    course
        .edit("assignment.toml", "staff-suite = \"romantest.rs\"", "")
        .edit(
            "assignment.toml",
            "[implementation]\nfile = \"roman.rs\"\npoints = 10",
            "",
        );
    assert_says(&course.check().exits(2).stderr, "needs a staff suite");
}
