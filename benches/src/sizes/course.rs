//! The commands for a course.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{emptied, function, header, lines, manifest, row, runit, suite, test, time, uncached};
use crate::course::{build_grader, work, write};

const SETTINGS: &str =
    "name = 'Totals'\nsolution = 'solution'\nmodule = 'src/totals.rs'\nstaff-suite = 'staff.rs'
[tests]\nfile = 'totaltest.rs'\npoints = 1\n[implementation]\nfile = 'totals.rs'\npoints = 1\n";

/// With this many functions, each with a bug and a test, and one student who has it all right.
fn assignment(size: usize, is_new: bool) -> Result<PathBuf> {
    let folder = work().join(format!("sizes/assignment-{size}"));
    let code = lines(size, |at| function(at, "< 10"));
    let tests = format!("use totals::*;\n{}", suite("TotalTest", &lines(size, test)));
    let staff = if is_new {
        uncached(&tests)
    } else {
        tests.clone()
    };
    for (path, text) in [
        ("assignment.toml", SETTINGS),
        ("staff.rs", &staff),
        ("solution/Cargo.toml", &manifest("totals")),
        ("solution/src/lib.rs", "mod totals;\npub use totals::*;\n"),
        ("solution/src/totals.rs", &code),
        ("starter/totals.rs", ""),
        ("starter/totaltest.rs", ""),
        ("student/totals.rs", &uncached(&code)),
        ("student/totaltest.rs", &uncached(&tests)),
    ] {
        write(&folder.join(path), text)?;
    }
    for at in 0..size {
        write(
            &folder.join(format!("buggy/{at}.rs")),
            function(at, "<= 10"),
        )?;
    }
    Ok(folder)
}

/// Results over 60 bugs for every student, and both platforms' sheets. Moodle's has pairs.
fn class(size: usize) -> Result<PathBuf> {
    let folder = emptied("class")?;
    let bugs = Vec::from_iter((0..60).map(|at| format!("bug_{at}")));
    let results = |count: usize, student: &dyn Fn(usize) -> Value| {
        let graded = (0..count).map(|at| {
            let (caught, missed) = bugs.split_at(at % 61);
            let by = Map::from_iter(caught.iter().map(|bug| (bug.clone(), json!("test_it"))));
            json!({"id": format!("upload-{at}"), "students": [student(at)], "score": caught.len(), "max_score": 60,
                "tests": {"score": caught.len(), "max_score": 60, "caught": caught, "missed": missed,
                    "invalid": [], "caught_by": by, "why_invalid": {}, "problems": []}})
        });
        let bugs = bugs
            .iter()
            .map(|bug| json!({"name": bug, "hint": bug, "points": 1}));
        json!({"version": 1, "assignment": "Totals", "bugs": Vec::from_iter(bugs), "submissions": Vec::from_iter(graded)})
            .to_string()
    };
    let alone = results(
        size,
        &|at| json!({"name": format!("student{at}"), "id": at.to_string()}),
    );
    let pairs = results(size / 2, &|at| json!({"name": format!("Pair {at}")}));
    let canvas = "Student,ID,SIS Login ID,Totals (1)\nPoints Possible,,,60\n".to_owned()
        + &lines(size, |at| format!("Student {at},{at},login{at},"));
    let moodle = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n".to_owned()
        + &lines(size, |at| {
            format!(
                "Participant {at},Student {at},Submitted,Pair {},,60",
                at / 2
            )
        });
    let groups =
        "login_id,group_name\n".to_owned() + &lines(size, |at| format!("login{at},Group {at}"));
    for (name, text) in [
        ("alone.json", alone),
        ("pairs.json", pairs),
        ("canvas.csv", canvas),
        ("moodle.csv", moodle),
        ("groups.csv", groups),
    ] {
        write(&folder.join(name), text)?;
    }
    Ok(folder)
}

pub fn run() -> Result<()> {
    build_grader()?;
    header();
    for (work, options, expected) in [
        (
            "`merge` to a table and letters: students",
            "alone.json --details --feedback letters",
            "upload-9",
        ),
        ("To HTML", "alone.json --format html", "upload-9"),
        (
            "Into Canvas's sheet, with groups",
            "alone.json --gradebook canvas.csv --groups groups.csv",
            "login9,9.00",
        ),
        (
            "Into Moodle's, in pairs",
            "pairs.json --gradebook moodle.csv",
            "Pair 4,4.00",
        ),
    ] {
        row(work, [10, 1000], |size| {
            time(
                &mut runit(&class(size)?, &format!("merge {options}")),
                0,
                expected,
            )
        })?;
    }
    let sizes = [3, 50];
    row(
        "`check`: functions, each with a bug and a test",
        sizes,
        |size| {
            time(
                &mut runit(&assignment(size, true)?, "check ."),
                0,
                "defects: 0",
            )
        },
    )?;
    row("`grade`, one student", sizes, |size| {
        time(
            &mut runit(&assignment(size, false)?, "grade . student"),
            0,
            " 2/2 ",
        )
    })?;
    for (name, out) in [("handout", "handout"), ("bundle", "autograder.zip")] {
        row(&format!("`{name}`"), sizes, |size| {
            let mut command = runit(&assignment(size, false)?, &format!("{name} . --out"));
            time(command.arg(emptied("out")?.join(out)), 0, "Wrote")
        })?;
    }
    Ok(())
}
