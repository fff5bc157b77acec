//! A folder of a user's code, and the commands that they run in it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::common::{self, Outcome, Run};

pub struct Project(TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        for (name, text) in files {
            common::write(project.path(name), text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        common::read(self.path(name))
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        common::assert_says(&text, old);
        common::write(self.path(name), text.replace(old, new));
    }

    /// Runs the command, and checks that it changes no file but the one after `--out`.
    #[track_caller]
    pub fn evolve(&self, arguments: &str) -> Outcome {
        let out = arguments
            .split(' ')
            .skip_while(|word| *word != "--out")
            .nth(1);
        let others = || {
            let mut files = self.files();
            files.retain(|path, _| out.is_none_or(|out| *path != self.path(out)));
            files
        };
        let before = others();
        let outcome = common::runit("evolve")
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .run();
        let after = others();
        assert!(
            after == before,
            "files changed; there are now {:?}",
            after.keys()
        );
        outcome
    }

    pub fn cargo(&self, arguments: &str) -> Outcome {
        common::cargo(self.0.path())
            .args(arguments.split(' '))
            .run()
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        WalkDir::new(&self.0)
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| path.is_file())
            .map(|path| (path.clone(), std::fs::read(path).unwrap()))
            .collect()
    }
}

#[track_caller]
pub fn json(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|error| panic!("{error}: {outcome:?}"))
}

/// The input and output of each of a report's `cases` or `findings`.
pub fn pairs(cases: &Value) -> Vec<(Vec<String>, String)> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let pair = |case: &Value| {
        (
            case["input"].as_array().unwrap().iter().map(text).collect(),
            text(&case["output"]),
        )
    };
    cases.as_array().unwrap().iter().map(pair).collect()
}
