//! Slips that an instructor or a student makes, each of which could lose a file or a grade.

use crate::support::{
    CATCHES_SUM, Course, Run, assert_says, read, replaced, roman_with, runit, suite, write,
};

#[test]
fn a_report_does_not_replace_an_input() {
    let course = Course::new();
    course.submit_suite("any", "");
    for (name, text) in [
        ("class.zip", "PK"),
        ("grades.csv", "Student,ID\nPoints Possible,"),
    ] {
        write(course.path(name), text);
        course
            .grader()
            .arg("--out")
            .arg(course.path(name))
            .run()
            .exits(2);
        assert_eq!(read(course.path(name)), text);
    }
}

#[test]
fn an_export_is_not_taken_for_one_student() {
    let course = Course::new();
    course
        .submit("first_11_900_romantest.rs", "")
        .submit("second_12_901_romantest.rs", "");
    let mut command = runit("grade");
    command
        .args([course.assignment(), course.submissions()])
        .arg("--format=gradescope");
    assert_says(&command.run().exits(2).stderr, "is for one submission");
}

#[test]
fn a_slip_in_a_variant_is_named() {
    let course = Course::new();
    course.put(
        "buggy/slip.rs",
        "impl Numeral { pub fn valeu(self) -> u32 { 0 } }",
    );
    assert_says(
        &course.check().exits(1).stdout,
        "the solution has no `valeu`",
    );
    course.put("buggy/slip.rs", "//! hint: Any.\n//! wieght: 3");
    assert_says(&course.check().exits(2).stderr, "did you mean `weight`?");
}

#[test]
fn a_wrong_import_is_shown_rather_than_what_follows_from_it() {
    let course = Course::new();
    let imports = [
        ("glob", "mine::*"),
        ("list", "mine::{Numeral, MAX}"),
        ("name", "mine::Numeral"),
    ];
    for (id, import) in imports {
        course.submit_suite(id, replaced(&suite(CATCHES_SUM), "roman::*", import));
    }
    let results = course.grade();
    for (id, _) in imports {
        assert_says(
            &results[id].tests().why("test_sum").remarks.text(),
            "unresolved import",
        );
    }
}

#[test]
fn a_comment_beside_a_staff_check_is_not_quoted() {
    let course = Course::new();
    course
        .edit(
            "romantest.rs",
            "Some(\"MDCLXVI\"));",
            "Some(\"MDCLXVI\")); // secret",
        )
        .submit(
            "roman.rs",
            roman_with("to_roman", "if n == 1666 { return None; }"),
        );
    let letter = course.report("autolab");
    assert!(
        letter.contains("to_roman(1666)") && !letter.contains("secret"),
        "{letter}"
    );
}

#[test]
fn the_framework_in_a_whole_project_is_no_candidate() {
    let course = Course::new();
    course
        .edit("assignment.toml", "\"roman.rs\"", "\"lib.rs\"")
        .submit("whole/src/lib.rs", roman_with("to_roman", ""))
        .submit("whole/runit/src/lib.rs", "")
        .submit("whole/runit/runit-macros/src/lib.rs", "//! Macros.");
    assert_eq!(course.grade().scores(), [("whole", 10.0)]);
}
