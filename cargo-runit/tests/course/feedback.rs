//! What students are told, and what they are not.

use snapbox::{assert_data_eq, str};

use crate::support::{
    CATCHES_SUM, Course, DISPLAY_BUG, Run, SUM_BUG, assert_says, read, roman_with, suite,
};

fn letter(course: &Course, file: &str) -> String {
    course
        .grader()
        .arg("--feedback")
        .arg(course.path("letters"))
        .run()
        .exits(0);
    read(course.path("letters").join(file))
}

#[test]
fn a_letter_says_what_went_wrong_in_the_students_own_lines() {
    let course = Course::new();
    let mistakes = "fn test_typo(&self) { to_romen(1); }\nfn test_wrong(&self) { self.assert_true(MAX == 4000); }";
    course
        .submit_suite("mistaken", suite(&format!("{CATCHES_SUM}\n{mistakes}")))
        .submit_code(
            "mistaken",
            roman_with("to_roman", "if n == 1666 { return None; }"),
        );
    assert_data_eq!(
        letter(&course, "mistaken.txt"),
        str![[r#"
Small: 13 of 20 points

== Tests: 5 of 10 points

Your tests caught 1 of 2 bugs.

Hints about bugs that they missed:
  - A Numeral can be printed.

Tests that do not count (2):

test_wrong does not pass on correct code
    romantest.rs:10: a check failed
      | fn test_wrong(&self) { self.assert_true(MAX == 4000); }
      | left:  3999
      | right: 4000

test_typo does not compile
    romantest.rs:9: error: cannot find function `to_romen` in this scope
      | fn test_typo(&self) { to_romen(1); }

== Implementation: 8 of 10 points

Your code passed 8 of 10 staff tests.

test_symbols_add_up does not pass
    the staff suite:14: a check failed
      | self.assert_true(to_roman(1666).as_deref() == Some("MDCLXVI"));
      | left:  None
      | right: Some("MDCLXVI")

test_every_spelling_reads_back does not pass
    panicked
      | called `Option::unwrap()` on a `None` value

"#]]
    );
}

#[test]
fn the_level_decides_what_is_told_of_bugs() {
    let hint = "A Numeral can be printed.";
    for (setting, has_hint, has_names) in [
        ("", true, false),
        ("feedback = 'counts'", false, false),
        ("feedback = 'names'", true, true),
    ] {
        let course = Course::new();
        course
            .edit("assignment.toml", "[tests]", &format!("{setting}\n[tests]"))
            .submit_suite("half", suite(CATCHES_SUM));
        let letter = letter(&course, "half.txt");
        assert_says(&letter, "caught 1 of 2 bugs");
        let told = [hint, DISPLAY_BUG, SUM_BUG].map(|text| letter.contains(text));
        assert_eq!(told, [has_hint, has_names, has_names], "{letter}");
    }
}

#[test]
fn nothing_from_a_run_on_a_bug_reaches_a_student() {
    let course = Course::new();
    // The bug prints 1666 in lower case.
    let tells = "fn test_tells(&self) { let text = Numeral::new(1666).unwrap().to_string(); \
                 println!(\"{text}\"); assert!(text == \"MDCLXVI\", \"{text}\"); }";
    course
        .edit("assignment.toml", "[tests]", "feedback = 'names'\n[tests]")
        .submit_suite("tells", suite(tells));
    let reports = ["gradescope", "prairielearn", "autolab"].map(|format| course.report(format));
    for text in reports.into_iter().chain([letter(&course, "tells.txt")]) {
        assert_says(&text, "by test_tells");
        assert!(
            !text.contains("mdclxvi") && !text.contains("to_lowercase"),
            "{text}"
        );
    }
}

#[test]
fn an_id_cannot_choose_where_its_letter_goes() {
    let course = Course::new();
    course.submit("a=b/none.txt", "").submit("a+b/none.txt", "");
    assert_says(&letter(&course, "a_b.txt"), "romantest.rs is missing");
    assert_says(
        &read(course.path("letters/a_b-2.txt")),
        "romantest.rs is missing",
    );
}
