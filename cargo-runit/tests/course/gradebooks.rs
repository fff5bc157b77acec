//! Plain CSV, and Canvas's and Moodle's sheets filled in.

use serde_json::{Value, json};

use crate::support::{Course, Outcome, Run, assert_says, replaced, runit, write};

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Small (8),Final Score (2027)
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
\"Work, Handed In\",11,12,handed@example.edu,A,4.00,,80.00
No Submission,12,0099,absent,A,3.00,1.00,60.00
";

const MOODLE: &str = "\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Online text,Last modified (grade),Feedback comments
Participant 11,First Member,first@example.edu,Submitted,Pair A/B,,20.00,text,-,- tidy
Participant 12,Second Member,second@example.edu,Submitted,Pair A/B,,20.00,,-,
Participant 13,No Submission,absent@example.edu,No submission,Idle,,20.00,,-,
";

fn graded(id: &str, students: Value) -> Value {
    json!({"id": id, "students": students, "score": 12.5, "max_score": 20})
}

fn by_id(id: &str) -> Value {
    graded(
        &format!("upload-{id}"),
        json!([{"name": "uploader", "id": id}]),
    )
}

fn merge(files: &[(&str, &str)], submissions: &[Value], options: &[&str]) -> Outcome {
    let course = Course::empty();
    let results =
        json!({"version": 1, "assignment": "Small", "bugs": [], "submissions": submissions});
    write(course.path("results.json"), results.to_string());
    let mut command = runit("merge");
    command.current_dir(course.path("")).arg("results.json");
    for (option, text) in files {
        write(course.path(option), text);
        command.args([&format!("--{option}"), *option]);
    }
    command.args(options).run()
}

fn fill(sheet: &str, submissions: &[Value], options: &[&str]) -> Outcome {
    merge(&[("gradebook", sheet)], submissions, options)
}

fn canvas_with(grade: &str) -> String {
    replaced(CANVAS, "4.00,,", &format!("4.00,{grade},"))
}

#[test]
fn plain_csv_has_a_row_for_each_member_and_no_formulas() {
    let members = json!([{"name": "=SUM(A1)", "id": "1"}, {"name": "Partner", "id": "2", "email": "p@example.edu"}]);
    let mut broken = graded("broken", json!([]));
    broken["grader_error"] = json!("disk full");
    assert_eq!(
        merge(
            &[],
            &[graded("pair", members), broken],
            &["--format", "csv"]
        )
        .exits(2)
        .stdout,
        "id,name,email,score,max_score,tests,implementation,submission,note\n\
         1,'=SUM(A1),,12.5,20,,,pair,\n\
         2,Partner,p@example.edu,12.5,20,,,pair,\n\
         broken,,,,20,,,broken,not graded: disk full\n"
    );
}

#[test]
fn canvas_gets_one_cell_changed_and_the_unmatched_are_listed() {
    let outcome = fill(CANVAS, &[by_id("11"), by_id("99")], &[]).exits(0);
    assert_eq!(outcome.stdout, canvas_with("12.50"));
    assert_eq!(
        outcome.stderr,
        "Filled in \"Small (8)\" for 1 of 2 students.\n\
         Students with no submission, left as they were:\n  \"No Submission\" (12)\n\
         Submissions with no student:\n  \"upload-99\"\n"
    );
}

#[test]
fn a_translated_worksheet_keeps_its_separator_line_ends_bom_and_decimal_mark() {
    let sheet = "\u{feff}ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\r\n\
                 Teilnehmer/in11;Übung Abgegeben;Abgegeben;;20,00;-\r\n";
    let filled = fill(sheet, &[by_id("11")], &[]).exits(0).stdout;
    assert_eq!(filled, replaced(sheet, ";;", ";12,50;"));
}

#[test]
fn a_column_is_never_guessed() {
    let twins = replaced(CANVAS, "Quiz (7)", "Small (7)");
    assert_says(
        &fill(&twins, &[by_id("11")], &[]).exits(2).stderr,
        "one of:\n  Small (7)\n  Small (8)\n",
    );
    let chosen = fill(&twins, &[by_id("11")], &["--column", "Small (8)"]);
    assert_says(&chosen.exits(0).stdout, "4.00,12.50,");
    let total = fill(CANVAS, &[by_id("11")], &["--column", "Final Score"]);
    assert_says(&total.exits(2).stderr, "one of:\n  Quiz (7)\n  Small (8)\n");
}

#[test]
fn another_maximum_needs_scale() {
    let sheet = replaced(CANVAS, "20.00", "100.00");
    assert_says(
        &fill(&sheet, &[by_id("11")], &[]).exits(2).stderr,
        "is out of 100, and the assignment is out of 20",
    );
    assert_says(
        &fill(&sheet, &[by_id("11")], &["--scale"]).exits(0).stdout,
        "4.00,62.50,",
    );
}

#[test]
fn a_moodle_group_is_found_by_name_and_its_id_is_nobodys() {
    let groups = [
        graded("pair", json!([{"name": "Pair AB", "id": "13"}])),
        by_id("13"),
    ];
    let filled = fill(MOODLE, &groups, &[]).exits(0).stdout;
    assert_eq!(filled, MOODLE.replace("A/B,,", "A/B,12.50,"));
}

#[test]
fn a_canvas_group_is_found_in_the_membership_file() {
    let groups = "name,canvas_user_id,group_name\nUploader,11,Pair\nPartner,12,Pair\n";
    let outcome = merge(
        &[("gradebook", CANVAS), ("groups", groups)],
        &[by_id("11")],
        &[],
    );
    assert_eq!(
        outcome.exits(0).stdout,
        replaced(&canvas_with("12.50"), "1.00", "12.50")
    );
}

#[test]
fn folders_and_school_numbers_find_their_rows() {
    let from_gradescope = json!([{"name": "Any", "id": "12", "email": "other@example.edu"}]);
    let folders = ["11", "handed@example.edu", "Handed In Work"].map(|id| graded(id, json!([])));
    for submission in folders
        .into_iter()
        .chain([graded("submission_1", from_gradescope)])
    {
        assert_eq!(
            fill(CANVAS, &[submission], &[]).exits(0).stdout,
            canvas_with("12.50")
        );
    }
}

#[test]
fn a_folder_that_fits_two_students_counts_for_neither() {
    let outcome = fill(CANVAS, &[graded("12", json!([]))], &[]).exits(0);
    assert_eq!(outcome.stdout, CANVAS);
    assert_says(
        &outcome.stderr,
        "\"12\" could be \"Work, Handed In\" (11) or",
    );
}

#[test]
fn two_submissions_for_one_row_are_named() {
    let outcome = fill(CANVAS, &[by_id("12"), graded("absent", json!([]))], &[]).exits(2);
    assert_says(
        &outcome.stderr,
        "\"upload-12\" and \"absent\" are both for \"No Submission\" (12)",
    );
}

#[test]
fn neither_a_grader_error_nor_an_excused_student_gets_a_grade() {
    let (sheet, mut broken) = (canvas_with("EX"), by_id("12"));
    broken["grader_error"] = json!("disk full");
    assert_eq!(
        fill(&sheet, &[by_id("11"), broken], &[]).exits(2).stdout,
        sheet
    );
}

#[test]
fn students_text_is_guarded_and_imported_cells_are_not() {
    let sheet = replaced(MOODLE, "First Member", "=SUM(A1)").replace(",text,", ",@SUM(A1),");
    let expected = sheet.replace(",=", ",'=").replace(",@", ",'@");
    assert_eq!(fill(&sheet, &[], &[]).exits(0).stdout, expected);
}

#[test]
fn a_bad_sheet_stops_grade_before_it_looks_at_submissions() {
    let course = Course::new();
    write(
        course.path("sheet.csv"),
        replaced(CANVAS, "No Submission", "Stray, Comma"),
    );
    let mut command = runit("grade");
    command.args([course.assignment(), course.submissions()]);
    let outcome = command
        .arg("--gradebook")
        .arg(course.path("sheet.csv"))
        .run();
    assert_says(
        &outcome.exits(2).stderr,
        "row 5 has 9 cells and the header has 8",
    );
}

#[test]
fn a_worksheets_columns_may_be_moved() {
    let sheet = "Maximum Grade,Grade,Full name,Identifier\n20.00,,Moved Columns,Participant 11\n";
    let filled = fill(sheet, &[by_id("11")], &[]).exits(0).stdout;
    assert_eq!(filled, replaced(sheet, ",,", ",12.50,"));
}
