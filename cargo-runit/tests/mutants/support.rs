//! A package in a temporary folder, and the report on it.

use crate::common::{Outcome, Run, read, runit, write};
use serde_json::Value;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// It ends in `[package]`, so that more tables can be appended.
pub fn manifest(name: &str) -> String {
    format!("[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2024\"\n")
}

pub struct Package(TempDir);

impl Package {
    pub fn empty() -> Self {
        Package(TempDir::new().unwrap())
    }

    /// A library named `tiny`. Doctests are off, since rustdoc is slow to start.
    pub fn library(source: &str) -> Self {
        let manifest = manifest("tiny") + "[workspace]\n[lib]\ndoctest = false\n";
        Self::empty()
            .with("Cargo.toml", &manifest)
            .with("src/lib.rs", source)
    }

    pub fn with(self, path: &str, text: &str) -> Self {
        write(self.path().join(path), text);
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn mutants(&self, args: &[&str]) -> Outcome {
        runit("mutants").current_dir(self.path()).args(args).run()
    }

    pub fn list(&self, args: &[&str]) -> String {
        self.mutants(&[&["--list"], args].concat()).exits(0).stdout
    }

    #[track_caller]
    pub fn report(&self, args: &[&str]) -> Report {
        let outcome = self.mutants(&[&["--format", "json"], args].concat());
        assert!(matches!(outcome.code, Some(0 | 1)), "{}", outcome.stderr);
        Report(serde_json::from_str(&outcome.stdout).unwrap())
    }

    /// Every file with its text, and every folder.
    pub fn contents(&self) -> Vec<(PathBuf, Option<String>)> {
        let entries = walkdir::WalkDir::new(self.path())
            .sort_by_file_name()
            .into_iter();
        entries
            .map(|entry| entry.unwrap().into_path())
            .map(|path| (path.clone(), path.is_file().then(|| read(path))))
            .collect()
    }
}

pub struct Report(pub Value);

#[derive(Debug)]
pub struct Mutant {
    pub line: usize,
    pub description: String,
    pub status: String,
    /// The whole file, with the replacement at its location.
    pub mutated: String,
}

impl Report {
    pub fn mutants(&self) -> Vec<Mutant> {
        let mut all = Vec::new();
        for file in self.0["files"].as_object().unwrap().values() {
            let source = file["source"].as_str().unwrap();
            for mutant in file["mutants"].as_array().unwrap() {
                let text = |key: &str| mutant[key].as_str().unwrap().to_owned();
                let (start, end) = (&mutant["location"]["start"], &mutant["location"]["end"]);
                let mut mutated = source.to_owned();
                mutated.replace_range(
                    offset(source, start)..offset(source, end),
                    &text("replacement"),
                );
                all.push(Mutant {
                    line: number(&start["line"]),
                    description: text("description"),
                    status: text("status"),
                    mutated,
                });
            }
        }
        all
    }

    /// Checks the status of the one mutant that puts `code` in its file.
    #[track_caller]
    pub fn has(&self, code: &str, status: &str) -> &Self {
        let all = self.mutants();
        let found = all.iter().filter(|mutant| mutant.mutated.contains(code));
        let statuses: Vec<_> = found.map(|mutant| &mutant.status).collect();
        let summary: Vec<_> = all
            .iter()
            .map(|m| format!("{}: {}: {}", m.line, m.description, m.status))
            .collect();
        assert_eq!(statuses, [status], "for {code:?} among {summary:#?}");
        self
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Stryker's viewer counts columns as JavaScript does, in UTF-16.
fn offset(source: &str, position: &Value) -> usize {
    let lines = source
        .split_inclusive('\n')
        .take(number(&position["line"]) - 1);
    let start: usize = lines.map(str::len).sum();
    let before: Vec<_> = source[start..]
        .encode_utf16()
        .take(number(&position["column"]) - 1)
        .collect();
    start + String::from_utf16(&before).unwrap().len()
}
