//! The annotated source, as a page.

use anyhow::Result;
use serde::Serialize;

use super::mutant::{File, Findings, Mutant, Operator, Status};
use super::table;
use crate::excerpt::clipped;
use crate::page::Page;

const PAGE: Page = Page {
    title: "Mutation report",
    body: include_str!("body.html"),
    style: include_str!("source.css"),
    script: include_str!("source.js"),
};

/// Worst first, each with its sign, so that colour is never the only mark.
const STATUSES: [(Status, char); 7] = [
    (Status::Survived, '✗'),
    (Status::NoCoverage, '○'),
    (Status::Pending, '?'),
    (Status::Timeout, '◷'),
    (Status::Killed, '✓'),
    (Status::Ignored, '≈'),
    (Status::CompileError, '–'),
];

#[derive(Serialize)]
struct Report<'a> {
    statuses: [Legend; 7],
    tests: &'a [String],
    score: String,
    files: Vec<Source<'a>>,
}

#[derive(Serialize)]
struct Legend {
    word: &'static str,
    sign: char,
    caught: bool,
    missed: bool,
    /// Whether its lines are unfolded at first.
    open: bool,
}

#[derive(Serialize)]
struct Source<'a> {
    path: String,
    lines: Vec<&'a str>,
    score: String,
    mutants: Vec<Entry<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    line: usize,
    /// Its status's place in `STATUSES`.
    rank: Option<usize>,
    description: String,
    operator: Operator,
    diff: [Vec<String>; 2],
    caught_by: &'a [usize],
    reason: Option<&'a str>,
}

pub fn render(findings: &Findings) -> Result<String> {
    let legend = |(status, sign): (Status, char)| Legend {
        word: status.word(),
        sign,
        caught: status.is_caught(),
        missed: status.is_missed(),
        open: status == Status::Survived,
    };
    PAGE.render(&Report {
        statuses: STATUSES.map(legend),
        tests: findings.tests,
        score: table::percent(findings.mutants),
        files: findings.by_file().map(source).collect(),
    })
}

fn source<'a>((file, mutants): (&'a File, &'a [Mutant])) -> Source<'a> {
    let entry = |mutant: &'a Mutant| Entry {
        line: file.position(mutant.change.bytes.start).line,
        rank: STATUSES
            .iter()
            .position(|&(status, _)| status == mutant.status),
        description: clipped(mutant.change.description.as_bytes(), 200),
        operator: mutant.change.operator,
        diff: table::diff(file, mutant),
        caught_by: &mutant.killed_by,
        reason: mutant.reason.as_deref(),
    };
    Source {
        path: file.path.display().to_string(),
        lines: file.text.lines().collect(),
        score: table::percent(mutants),
        mutants: mutants.iter().map(entry).collect(),
    }
}
