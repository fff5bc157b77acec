//! Classes as platforms export them, and zips as students make them.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{CATCHES_SUM, Course, Results, Run, assert_says, grade, suite, write};

type Files<'a> = [(&'a str, &'a [u8])];

fn good() -> Vec<u8> {
    suite(CATCHES_SUM).into_bytes()
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn report(course: &Course, path: &str) -> String {
    let mut command = grade(&course.assignment(), &course.path(path));
    command.run().exits(0).stdout
}

fn grade_zip(name: &str, bytes: &[u8]) -> Results {
    let course = Course::new();
    write(course.path(name), bytes);
    Results::parse(&report(&course, name))
}

/// The results and each submission's students, which must be the same zipped and unpacked.
fn grade_export(files: &Files) -> (Results, Value) {
    let course = Course::new();
    write(course.path("export.zip"), zip(files));
    for (path, bytes) in files {
        course.submit(&format!("wrapper/{path}"), bytes);
    }
    let text = report(&course, "export.zip");
    assert_eq!(text, report(&course, "submissions"));
    // The test of filling in a sheet covers the platform.
    let lines = text.lines().filter(|line| !line.contains("\"platform\""));
    let json: Value = serde_json::from_str(&lines.collect::<String>()).unwrap();
    let all = json["submissions"].as_array().unwrap().iter();
    let students = all.map(|graded| graded["students"].clone()).collect();
    (Results::parse(&text), students)
}

#[test]
fn canvas() {
    let uuid = "uuid_105_905_romantest-2-0b9c1f6e-58a1-4c2b-9d3e-7f6a5b4c3d2e.rs";
    let (results, students) = grade_export(&[
        ("LATE_anon_x7Yz1_901_romantest.rs", &good()),
        ("late_LATE_102_902_RomanTest-1.rs", &good()),
        ("late_LATE_102_907_notes.pdf", b""),
        ("team_7_103_903_romantest.rs.txt", &good()),
        ("typed_104_text.html", b""),
        (uuid, &good()),
        ("zip_106_906_1_a.zip", &zip(&[("a/romantest.rs", &good())])),
    ]);
    let expected = [
        ("anon_x7Yz1", 5.0),
        ("late_102", 5.0),
        ("team_7_103", 5.0),
        ("typed_104", 0.0),
        ("uuid_105", 5.0),
        ("zip_106", 5.0),
    ];
    assert_eq!(results.scores(), expected);
    assert_eq!(students[0], json!([{"name": "anon_x7Yz1"}]));
    assert_eq!(students[1], json!([{"name": "late", "id": "102"}]));
    assert_eq!(students[2], json!([{"name": "team_7", "id": "103"}]));
}

#[test]
fn moodle_in_both_layouts() {
    for separator in ["/", "_", "_/"] {
        let paths = ["Accente\u{301}d Name_11", "Default group", "Team 2_5"]
            .map(|owner| format!("{owner}_assignsubmission_file{separator}romantest (1).rs"));
        let text = good();
        let (results, students) = grade_export(&paths.each_ref().map(|it| (&it[..], &text[..])));
        let ids = ["Accentéd Name_11", "Default group", "Team 2_5"];
        assert_eq!(results.scores(), ids.map(|id| (id, 5.0)));
        let expected = json!([
            [{"name": "Accentéd Name", "id": "11"}],
            [{"name": "Default group"}],
            [{"name": "Team 2", "id": "5"}],
        ]);
        assert_eq!(students, expected);
    }
}

#[test]
fn gradescope_with_a_group() {
    let metadata = b"---
submission_1:
  :submitters:
  - :name: First Partner
    :sid: '007'
    :email: first@example.com
  - :name: Second Partner
    :sid: 8
  :created_at: 2026-01-01 00:00:00.000000000 Z
  :results:
    output: !binary |-
      /w==
submission_2:
  :submitters:
  - :name: No Folder
    :sid:
";
    let (results, students) = grade_export(&[
        ("assignment_9_export/submission_metadata.yml", metadata),
        ("assignment_9_export/submission_1/romantest.rs", &good()),
    ]);
    let expected = [("First Partner + Second Partner", 5.0), ("No Folder", 0.0)];
    assert_eq!(results.scores(), expected);
    let group = json!([
        {"name": "First Partner", "id": "007", "email": "first@example.com"},
        {"name": "Second Partner", "id": "8"},
    ]);
    assert_eq!(students, json!([group, [{"name": "No Folder"}]]));
}

#[test]
fn a_plain_class_with_a_stray_file() {
    let (results, _) = grade_export(&[
        ("cloned/.git/romantest.rs", b"old"),
        ("cloned/target/package/romantest.rs", b"old"),
        ("cloned/tests/romantest copy 2.rs", &good()),
        ("romantest.rs", b""),
        ("twice.rs", &good()),
        ("twice.zip", &zip(&[("tests\\romantest.rs", &good())])),
    ]);
    let expected = [
        ("cloned", 5.0),
        ("romantest", 0.0),
        ("twice", 5.0),
        ("twice-2", 5.0),
    ];
    assert_eq!(results.scores(), expected);
}

#[test]
fn numbered_names_are_not_taken_for_canvas() {
    let files: &Files = &[("hw_1_26_a.rs", &good()), ("hw_1_26_b.rs", &good())];
    let expected = [("hw_1_26_a", 5.0), ("hw_1_26_b", 5.0)];
    assert_eq!(grade_zip("class.zip", &zip(files)).scores(), expected);
}

#[test]
fn one_students_zip() {
    let bytes = zip(&[
        ("__MACOSX/project/._romantest.rs", b"\0"),
        ("project/tests/romantest.rs", &good()),
    ]);
    assert_eq!(grade_zip("alone.zip", &bytes).scores(), [("alone", 5.0)]);
}

#[test]
fn names_in_the_old_zip_encoding() {
    let mut bytes = zip(&[("accent#d.rs", &good()), ("plain.rs", &good())]);
    while let Some(at) = bytes.windows(7).position(|it| it == b"accent#") {
        bytes[at + 6] = 0x82;
    }
    let expected = [("accentéd", 5.0), ("plain", 5.0)];
    assert_eq!(grade_zip("class.zip", &bytes).scores(), expected);
}

#[test]
fn a_bad_zip_is_that_students_result() {
    let honest = zip(&[("romantest.rs", &good())]);
    let nested = (0..4).fold(honest.clone(), |inner, _| zip(&[("a.zip", &inner)]));
    let two = zip(&[("a/romantest.rs", b"1"), ("b/romantest.rs", b"2")]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("romantest.rs", "../a.rs", SimpleFileOptions::default())
        .unwrap();
    let class = zip(&[
        ("cut.zip", &honest[..honest.len() / 2]),
        (&format!("deep/{}romantest.rs", "a/".repeat(500)), b""),
        ("honest.zip", &honest),
        ("large.zip", &zip(&[("romantest.rs", &vec![0; 2 << 20])])),
        ("link.zip", link.finish().unwrap().get_ref()),
        ("nested.zip", &nested),
        ("outside.zip", &zip(&[("../romantest.rs", &good())])),
        ("two.zip", &two),
    ]);
    let results = grade_zip("class.zip", &class);
    assert_eq!(results["honest"].score, 5.0);
    for (id, problem) in [
        ("cut", "cut.zip cannot be opened: it is damaged"),
        ("deep", "folders are nested more than 64 deep"),
        ("large", "larger than 1 MiB"),
        ("link", "romantest.rs is missing"),
        ("nested", "zips are nested more than 4 deep"),
        ("outside", "romantest.rs is missing"),
        ("two", "two.zip/a/romantest.rs\ntwo.zip/b/romantest.rs"),
    ] {
        assert_says(&results[id].tests().problems.text(), problem);
    }
}

#[test]
fn a_zip_fills_in_its_own_platforms_sheet_and_no_other() {
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Small (8)\nPoints Possible,,,,,20\nHanded In,11,,,A,\n";
    let moodle = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 11,Handed In,Submitted,,20,-\n";
    let names = [
        "handedin_11_900_romantest.rs",
        "Handed In_11_assignsubmission_file/romantest.rs",
    ];
    let course = Course::new();
    for (own, name) in names.into_iter().enumerate() {
        write(course.path("export.zip"), zip(&[(name, &good())]));
        for (at, (sheet, filled)) in [(canvas, ",A,5"), (moodle, ",Submitted,5")]
            .into_iter()
            .enumerate()
        {
            write(course.path("sheet.csv"), sheet);
            let mut command = crate::support::runit("grade");
            let outcome = command
                .args(["assignment", "export.zip", "--gradebook", "sheet.csv"])
                .current_dir(course.path(""))
                .run();
            match at == own {
                true => assert_says(&outcome.exits(0).stdout, filled),
                false => assert_says(&outcome.exits(2).stderr, "ids name different people"),
            }
        }
    }
}
