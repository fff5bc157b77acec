//! A mistake in assignment.toml exits with 2, and says where it is and what was probably meant.

use crate::support::{CATCHES_SUM, Course, Run, SUM_BUG, assert_says, runit, suite};

#[track_caller]
fn assert_refused(course: &Course, expected: &[&str]) {
    course.submit_suite("honest", suite(CATCHES_SUM));
    for outcome in [course.check(), course.grader().run()] {
        let stderr = outcome.exits(2).stderr;
        expected.iter().for_each(|text| assert_says(&stderr, text));
    }
}

#[track_caller]
fn assert_mistake(old: &str, new: &str, expected: &[&str]) {
    assert_refused(Course::new().edit("assignment.toml", old, new), expected);
}

#[test]
fn misspelt_keys() {
    assert_mistake("solution =", "soluton =", &["line 2", "mean `solution`"]);
    assert_mistake(
        "staff-suite",
        "staff_suite",
        &["line 3", "mean `staff-suite`"],
    );
    assert_mistake("[tests]", "[test]", &["line 5", "mean `tests`"]);
    assert_mistake(
        "file = \"roman.rs",
        "flie = \"roman.rs",
        &["line 10", "mean `file`"],
    );
    assert_refused(
        Course::new().set("[limits]\nmemory = 64"),
        &["assignment.toml, line 14", "mean `memory-mb`"],
    );
}

#[test]
fn a_key_below_the_wrong_section() {
    assert_refused(
        Course::new().set("module = \"src/lib.rs\""),
        &["line 13", "move `module` above"],
    );
}

#[test]
fn wrong_values() {
    assert_mistake("\"Small\"", "Small", &["line 1", "name = Small"]);
    assert_mistake("10\n\n", "\"ten\"\n\n", &["line 7", "points = \"ten\""]);
    assert_mistake("10\n\n", "-1\n\n", &["line 7", "from 0 up"]);
    assert_mistake("10\n\n", "nan\n\n", &["line 7", "from 0 up"]);
    assert_mistake("\"roman.rs\"", "\"roman\"", &["line 10", ".rs file"]);
    assert_refused(
        Course::new().set("[limits]\ntimeout = 0"),
        &["line 14", "seconds"],
    );
}

#[test]
fn missing_keys() {
    assert_mistake("points = 10\n\n", "\n", &["line 5", "`points`"]);
    assert_mistake("name = \"Small\"", "", &["`name`"]);
    assert_mistake(
        "staff-suite = \"romantest.rs\"",
        "",
        &["needs `staff-suite`"],
    );
    assert_refused(
        Course::new().put("assignment.toml", "name = \"A\"\nsolution = \"a\""),
        &["nothing to grade"],
    );
}

#[test]
fn paths_that_lead_nowhere() {
    assert_mistake(
        "suite = \"romantest",
        "suite = \"gone",
        &["`staff-suite`", "gone.rs"],
    );
    assert_mistake(
        "name =",
        "module = \"gone.rs\"\nname =",
        &["`module`", "gone.rs"],
    );
    let outcome = runit("check").arg(Course::empty().path("")).run();
    assert_says(&outcome.exits(2).stderr, "no assignment.toml");
}

#[test]
fn both_parts_name_one_file() {
    assert_mistake("\"roman.rs\"", "\"RomanTest.rs\"", &["the same file"]);
}

#[test]
fn no_bugs_to_catch() {
    let course = Course::new();
    std::fs::remove_dir_all(course.assignment().join("buggy")).unwrap();
    assert_refused(&course, &["needs bugs to catch"]);
}

#[test]
fn a_weight_that_is_not_a_number() {
    let path = format!("buggy/{SUM_BUG}.rs");
    assert_refused(
        Course::new().edit(&path, "//! hint", "//! weight: double\n//! hint"),
        &[&path, "a weight is a number"],
    );
}
