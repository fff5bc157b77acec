//! The report in the schema of Stryker's mutation-testing-elements.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::mutant::{Findings, Operator, Position, Status};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    schema_version: &'a str,
    thresholds: BTreeMap<&'a str, u32>,
    framework: BTreeMap<&'a str, &'a str>,
    files: BTreeMap<&'a Path, File<'a>>,
    /// Under the empty name, for tests whose files are not known.
    test_files: BTreeMap<&'a str, Tests<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    language: &'a str,
    source: &'a str,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: String,
    mutator_name: Operator,
    description: &'a str,
    replacement: &'a str,
    location: Location,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    status_reason: Option<&'a str>,
    covered_by: Vec<String>,
    killed_by: Vec<String>,
}

#[derive(Serialize)]
struct Location {
    start: Position,
    end: Position,
}

#[derive(Serialize)]
struct Tests<'a> {
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    id: String,
    name: &'a str,
}

pub fn render(findings: &Findings) -> Result<String> {
    let ids = |tests: &[usize]| tests.iter().map(usize::to_string).collect();
    let mut files = BTreeMap::new();
    for (id, mutant) in findings.mutants.iter().enumerate() {
        let (file, change) = (&findings.files[mutant.file], &mutant.change);
        let entry = files.entry(file.path.as_path()).or_insert(File {
            language: "rust",
            source: &file.text,
            mutants: Vec::new(),
        });
        entry.mutants.push(Mutant {
            id: id.to_string(),
            mutator_name: change.operator,
            description: &change.description,
            replacement: &change.replacement,
            location: Location {
                start: file.position(change.bytes.start),
                end: file.position(change.bytes.end),
            },
            status: mutant.status,
            status_reason: mutant.reason.as_deref(),
            covered_by: ids(&mutant.covered_by),
            killed_by: ids(&mutant.killed_by),
        });
    }
    let tests = findings
        .tests
        .iter()
        .enumerate()
        .map(|(id, name)| Test {
            id: id.to_string(),
            name,
        })
        .collect();
    let report = Report {
        schema_version: "2",
        thresholds: [("high", 80), ("low", 60)].into(),
        framework: [("name", "runit"), ("version", env!("CARGO_PKG_VERSION"))].into(),
        test_files: [("", Tests { tests })].into(),
        files,
    };
    Ok(serde_json::to_string(&report)? + "\n")
}
