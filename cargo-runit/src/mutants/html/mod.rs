//! The annotated source, as a page.

use anyhow::Result;
use serde_json::{Value, json};

use super::mutant::{Findings, Mutant, Status, score};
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

pub fn render(findings: &Findings) -> Result<String> {
    let statuses = STATUSES.map(|(status, sign)| {
        json!({
            "word": status.word(),
            "sign": sign,
            "caught": status.is_caught(),
            "missed": status.is_missed(),
            "open": status == Status::Survived,
        })
    });
    let files: Vec<_> = findings
        .mutants
        .chunk_by(|left, right| left.file == right.file)
        .map(|mutants| file(findings, mutants))
        .collect();
    PAGE.render(&json!({
        "statuses": statuses,
        "tests": findings.tests,
        "score": score(findings.mutants),
        "files": files,
    }))
}

fn file(findings: &Findings, mutants: &[Mutant]) -> Value {
    let file = &findings.files[mutants[0].file];
    // `File::position` would read the file again for each mutant.
    let ends: Vec<_> = file.text.match_indices('\n').map(|(end, _)| end).collect();
    let describe = |mutant: &Mutant| {
        json!({
            "line": ends.partition_point(|&end| end < mutant.change.bytes.start) + 1,
            "rank": STATUSES.iter().position(|&(status, _)| status == mutant.status),
            "description": clipped(mutant.change.description.as_bytes(), 200),
            "operator": mutant.change.operator,
            "diff": table::diff(file, mutant),
            "caughtBy": mutant.killed_by,
            "reason": mutant.reason,
        })
    };
    json!({
        "path": file.path.to_string_lossy(),
        "lines": file.text.lines().collect::<Vec<_>>(),
        "score": score(mutants),
        "mutants": mutants.iter().map(describe).collect::<Vec<_>>(),
    })
}
