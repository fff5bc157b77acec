//! The report for a terminal: a row a student, and every detail if asked or if there is only one.

use comfy_table::{CellAlignment, Table, presets};

use crate::build::Remark;
use crate::grade::results::{Graded, Results, rounded};

pub fn render(results: &Results, in_detail: bool) -> String {
    let rows = results.submissions.iter().map(|graded| {
        let share = |some: usize, others: usize| format!("{some}/{}", some + others);
        let (tests, code) = (graded.tests.as_ref(), graded.implementation.as_ref());
        let score = format!("{}/{}", rounded(graded.score), rounded(graded.max_score));
        [
            graded.id.replace(char::is_control, " "),
            if graded.grader_error.is_none() {
                score
            } else {
                "-".to_owned()
            },
            tests.map_or("-".into(), |it| share(it.caught.len(), it.missed.len())),
            tests.map_or("-".into(), |it| it.invalid.len().to_string()),
            code.map_or("-".into(), |it| share(it.passed.len(), it.failed.len())),
            notes(graded),
        ]
    });
    let mut table = plain(
        [
            "Submission",
            "Score",
            "Bugs caught",
            "Invalid tests",
            "Staff tests",
            "Notes",
        ],
        rows,
    );
    table
        .column_iter_mut()
        .skip(1)
        .take(4)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    match &results.submissions[..] {
        [only] => format!("{}\n{}", table.trim_fmt(), details(results, only)),
        all if in_detail => {
            let each = |graded: &Graded| {
                format!(
                    "\n== {}\n{}",
                    graded.id.replace(char::is_control, " "),
                    details(results, graded)
                )
            };
            format!(
                "{}\n{}",
                table.trim_fmt(),
                all.iter().map(each).collect::<String>()
            )
        }
        _ => format!(
            "{}\n\nAdd --details to see which test caught which bug.\n",
            table.trim_fmt()
        ),
    }
}

fn plain<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Table {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header)
        .add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table
}

fn notes(graded: &Graded) -> String {
    let brief = |remark: &Remark| match &remark.at {
        Some(at) if remark.message.starts_with("error") => {
            format!("{} does not compile (line {})", at.file, at.number)
        }
        _ => remark.message.clone(),
    };
    let mut notes: Vec<String> = graded
        .problems()
        .filter_map(|problems| problems.first().map(brief))
        .collect();
    notes.extend((!graded.missing_pledge.is_empty()).then(|| "no pledge".to_owned()));
    notes.extend(
        graded
            .grader_error
            .iter()
            .map(|_| "not graded: the grader failed".to_owned()),
    );
    notes.join("; ")
}

fn details(results: &Results, graded: &Graded) -> String {
    let mut blocks: Vec<String> = graded.problems().flatten().map(Remark::to_string).collect();
    if let Some(tests) = graded
        .tests
        .as_ref()
        .filter(|tests| tests.problems.is_empty() || !tests.caught.is_empty())
    {
        let rows = results.bugs.iter().map(|bug| {
            [
                bug.name.clone(),
                tests
                    .caught_by
                    .get(&bug.name)
                    .map_or("(missed)".into(), String::clone),
            ]
        });
        blocks.push(plain(["Bug", "Caught by"], rows).trim_fmt());
    }
    let invalid = graded.tests.iter().flat_map(|tests| &tests.why_invalid);
    blocks.extend(invalid.map(|(name, invalid)| {
        Remark::beneath(format!("{name} {}", invalid.summary()), &invalid.remarks)
    }));
    let failed = graded
        .implementation
        .iter()
        .flat_map(|code| &code.why_failed);
    blocks.extend(failed.map(|(name, remarks)| {
        Remark::beneath(format!("the staff test {name} does not pass"), remarks)
    }));
    blocks.iter().map(|block| format!("\n{block}\n")).collect()
}
