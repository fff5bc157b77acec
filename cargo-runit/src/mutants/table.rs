//! The report for a terminal: each mutant that was missed as a small diff, and the score.

use super::mutant::{File, Findings, Mutant, Status, score};
use crate::excerpt::clipped;

/// The most lines on each side of a diff.
const LINES: usize = 4;

/// The lines that a mutant takes away, and those that it adds.
pub fn diff(file: &File, mutant: &Mutant) -> [Vec<String>; 2] {
    let bytes = file.lines(mutant.change.bytes.clone());
    let old = &file.text[bytes.clone()];
    let indent = &old[..old.len() - old.trim_start().len()];
    [old, &mutant.change.apply(&file.text, bytes)].map(|text| {
        let lines: Vec<_> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        let shown = lines.iter().take(LINES).map(|line| {
            clipped(
                line.strip_prefix(indent)
                    .unwrap_or(line)
                    .trim_end()
                    .as_bytes(),
                160,
            )
        });
        shown
            .chain((lines.len() > LINES).then(|| "...".into()))
            .collect()
    })
}

fn heading(file: &File, mutant: &Mutant) -> String {
    let (place, change) = (file.position(mutant.change.bytes.start), &mutant.change);
    format!(
        "{}:{}:{}: {} ({})",
        file.path.display(),
        place.line,
        place.column,
        clipped(change.description.as_bytes(), 200),
        change.operator
    )
}

pub fn list(findings: &Findings) -> String {
    findings
        .mutants
        .iter()
        .map(|mutant| heading(&findings.files[mutant.file], mutant) + "\n")
        .collect()
}

fn counts(mutants: &[Mutant]) -> String {
    use Status::*;
    let count = |status| {
        (
            mutants
                .iter()
                .filter(|mutant| mutant.status == status)
                .count(),
            status,
        )
    };
    let counts = [Killed, Timeout, Survived, NoCoverage, Ignored, CompileError].map(count);
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, status)| format!("{}: {count}", status.word()))
        .collect();
    format!("{} ({})", percent(mutants), counts.join(", "))
}

/// Rounded down, so that one survivor never shows as 100%.
pub fn percent(mutants: &[Mutant]) -> String {
    score(mutants).map_or("none".into(), |score| {
        format!("{:.1}%", (score * 10.0).floor() / 10.0)
    })
}

pub fn render(findings: &Findings) -> String {
    let (mut page, mut scores) = (String::new(), String::new());
    for (file, mutants) in findings.by_file() {
        for mutant in mutants
            .iter()
            .filter(|mutant| mutant.status == Status::Survived)
        {
            page += &format!("survived  {}\n", heading(file, mutant));
            for (sign, lines) in ['-', '+'].into_iter().zip(diff(file, mutant)) {
                page.extend(lines.iter().map(|line| format!("    {sign} {line}\n")));
            }
            page += "\n";
        }
        let unreached = mutants
            .iter()
            .filter(|mutant| mutant.status == Status::NoCoverage);
        let mut lines: Vec<_> = unreached
            .map(|mutant| file.position(mutant.change.bytes.start).line.to_string())
            .collect();
        lines.dedup();
        if !lines.is_empty() {
            page += &format!(
                "not reached  {}: no test runs some code on line {}\n\n",
                file.path.display(),
                lines.join(", ")
            );
        }
        scores += &format!("{}: {}\n", file.path.display(), counts(mutants));
    }
    if scores.lines().count() > 1 {
        page += &scores;
    }
    page + &format!("score: {}\n", counts(findings.mutants))
}
