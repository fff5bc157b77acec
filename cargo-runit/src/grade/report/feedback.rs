//! What a student is told. It holds no hidden source, and nothing from a run on a bug.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;

use crate::assignment::settings::Level;
use crate::build::Remark;
use crate::files;
use crate::grade::results::{Graded, ImplementationGrade, Results, SuiteGrade, rounded};

/// The most bytes about one part, which keeps any report within every platform's limit.
const PART_LIMIT: usize = 100_000;

/// The grader's own error may quote hidden code, so students get only this.
pub const GRADER_FAILED: &str = "The grader failed. That is not your fault, and this is not your grade. Please tell the course staff.";

/// One part of the assignment.
pub struct Part {
    pub title: &'static str,
    pub score: f64,
    pub max_score: f64,
    pub text: String,
}

pub fn parts(results: &Results, graded: &Graded) -> Vec<Part> {
    let part = |title, score, max_score, blocks| Part {
        title,
        score: rounded(score),
        max_score: rounded(max_score),
        text: join(blocks),
    };
    let tests = graded
        .tests
        .iter()
        .map(|it| part("Tests", it.score, it.max_score, suite(results, it)));
    let code = graded
        .implementation
        .iter()
        .map(|it| part("Implementation", it.score, it.max_score, implementation(it)));
    tests
        .chain(code)
        .filter(|_| graded.grader_error.is_none())
        .collect()
}

/// What concerns the whole submission.
pub fn summary(results: &Results, graded: &Graded) -> String {
    if graded.grader_error.is_some() {
        return GRADER_FAILED.to_owned();
    }
    let score = format!(
        "{}: {} of {} points",
        results.assignment,
        rounded(graded.score),
        rounded(graded.max_score)
    );
    let unpledged = graded
        .missing_pledge
        .iter()
        .map(|file| format!("\n{file} lacks the honour pledge. This costs no points."));
    score + &unpledged.collect::<String>()
}

pub fn letter(results: &Results, graded: &Graded) -> String {
    let section = |part: Part| {
        format!(
            "\n== {}: {} of {} points\n\n{}\n",
            part.title, part.score, part.max_score, part.text
        )
    };
    summary(results, graded)
        + "\n"
        + &parts(results, graded)
            .into_iter()
            .map(section)
            .collect::<String>()
}

fn suite(results: &Results, grade: &SuiteGrade) -> Vec<String> {
    let mut blocks: Vec<String> = grade.problems.iter().map(Remark::to_string).collect();
    blocks.push(format!(
        "Your tests caught {} of {} bugs.",
        grade.caught.len(),
        grade.caught.len() + grade.missed.len()
    ));
    // A file that was never run has earned no hints.
    if grade.problems.is_empty() || !grade.caught.is_empty() {
        blocks.extend(bugs(results, grade));
    }
    if !grade.invalid.is_empty() {
        blocks.push(format!(
            "Tests that do not count ({}):",
            grade.invalid.len()
        ));
    }
    blocks.extend(
        grade
            .why_invalid
            .iter()
            .map(|(name, why)| Remark::beneath(format!("{name} {}", why.summary()), &why.remarks)),
    );
    blocks
}

fn bugs(results: &Results, grade: &SuiteGrade) -> Vec<String> {
    let missed = results
        .bugs
        .iter()
        .filter(|bug| !grade.caught_by.contains_key(&bug.name));
    let list = |title: &str, lines: Vec<String>| {
        (!lines.is_empty()).then(|| format!("{title}:\n  - {}", lines.join("\n  - ")))
    };
    match results.feedback {
        Level::Counts => Vec::new(),
        Level::Hints => {
            let mut hints: IndexMap<&str, usize> = IndexMap::new();
            missed
                .filter_map(|bug| bug.hint.as_deref())
                .for_each(|hint| *hints.entry(hint).or_default() += 1);
            let line = |(hint, &bugs): (&&str, &usize)| {
                if bugs > 1 {
                    format!("{hint} ({bugs} bugs)")
                } else {
                    hint.to_string()
                }
            };
            list(
                "Hints about bugs that they missed",
                hints.iter().map(line).collect(),
            )
            .into_iter()
            .collect()
        }
        Level::Names => {
            let missed = missed.map(|bug| {
                bug.hint
                    .iter()
                    .fold(bug.name.clone(), |name, hint| format!("{name}: {hint}"))
            });
            let caught = grade
                .caught_by
                .iter()
                .map(|(bug, test)| format!("{bug}, by {test}"));
            [
                list("Missed", missed.collect()),
                list("Caught", caught.collect()),
            ]
            .into_iter()
            .flatten()
            .collect()
        }
    }
}

fn implementation(grade: &ImplementationGrade) -> Vec<String> {
    let count = format!(
        "Your code passed {} of {} staff tests.",
        grade.passed.len(),
        grade.passed.len() + grade.failed.len()
    );
    let failures = grade
        .why_failed
        .iter()
        .map(|(name, remarks)| Remark::beneath(format!("{name} does not pass"), remarks));
    grade
        .problems
        .iter()
        .map(Remark::to_string)
        .chain([count])
        .chain(failures)
        .collect()
}

/// As many whole blocks as fit.
fn join(blocks: Vec<String>) -> String {
    let mut size = 0;
    let fits = |block: &&String| {
        size += block.len() + 2;
        size <= PART_LIMIT
    };
    let kept = blocks.iter().take_while(fits).count();
    let text = blocks[..kept].join("\n\n");
    if kept == blocks.len() {
        text
    } else {
        format!("{text}\n\n[{} more left out]", blocks.len() - kept)
    }
}

/// A file for each submission.
pub fn write_letters(results: &Results, folder: &Path) -> Result<()> {
    let mut taken = HashSet::new();
    for graded in &results.submissions {
        // An id is a student's own text, and some file systems ignore letter case.
        let plain = |c: char| {
            if c.is_alphanumeric() || "-_ ".contains(c) {
                c
            } else {
                '_'
            }
        };
        let stem: String = graded.id.chars().map(plain).take(60).collect();
        let mut names = (1..).map(|nth| {
            if nth == 1 {
                format!("{stem}.txt")
            } else {
                format!("{stem}-{nth}.txt")
            }
        });
        let name = names
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default();
        files::write(&folder.join(name), letter(results, graded))?;
    }
    Ok(())
}
