//! A CSV of our own, with a row for each student.

use anyhow::Result;

use super::sheet::as_text;
use crate::grade::results::{Graded, Results, Student, rounded};

const HEADER: [&str; 9] = [
    "id",
    "name",
    "email",
    "score",
    "max_score",
    "tests",
    "implementation",
    "submission",
    "note",
];

pub fn render(results: &Results) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADER)?;
    let unnamed = [Student::default()];
    for graded in &results.submissions {
        let points = |score: Option<f64>| {
            let score = score.filter(|_| graded.grader_error.is_none());
            score.map(|it| rounded(it).to_string()).unwrap_or_default()
        };
        let students = match &graded.students[..] {
            [] => &unnamed,
            named => named,
        };
        for student in students {
            writer.write_record([
                as_text(student.id.as_ref().unwrap_or(&graded.id)),
                as_text(&student.name),
                as_text(student.email.as_deref().unwrap_or_default()),
                points(Some(graded.score)),
                rounded(graded.max_score).to_string(),
                points(graded.tests.as_ref().map(|part| part.score)),
                points(graded.implementation.as_ref().map(|part| part.score)),
                as_text(&graded.id),
                as_text(&note(graded)),
            ])?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn note(graded: &Graded) -> String {
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    if let Some(error) = &graded.grader_error {
        return format!("not graded: {}", first_line(error));
    }
    let problems = graded.problems().filter_map(<[_]>::first);
    let mut notes: Vec<_> = problems.map(|it| first_line(&it.message)).collect();
    if let Some(tests) = graded.tests.as_ref().filter(|it| !it.invalid.is_empty()) {
        notes.push(format!("invalid tests: {}", tests.invalid.len()));
    }
    notes.extend(
        graded
            .missing_pledge
            .iter()
            .map(|file| format!("no pledge in {file}")),
    );
    notes.join(". ")
}
