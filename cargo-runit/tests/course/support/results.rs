//! The JSON report, declared apart from the grader's own types so that a renamed field is noticed.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
pub struct Results {
    pub version: u32,
    pub bugs: Vec<Bug>,
    pub submissions: Vec<Graded>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Bug {
    pub name: String,
    pub hint: Option<String>,
    pub points: f64,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Graded {
    pub id: String,
    pub score: f64,
    pub max_score: f64,
    pub tests: Option<Tests>,
    pub implementation: Option<Implementation>,
    #[serde(default)]
    pub missing_pledge: Vec<String>,
    pub grader_error: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Tests {
    pub score: f64,
    pub caught: Vec<String>,
    pub missed: Vec<String>,
    pub invalid: Vec<String>,
    pub caught_by: BTreeMap<String, String>,
    pub why_invalid: BTreeMap<String, Invalid>,
    pub problems: Remarks,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Implementation {
    pub score: f64,
    pub passed: Vec<String>,
    pub failed: Vec<String>,
    pub why_failed: BTreeMap<String, Remarks>,
    pub problems: Remarks,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Invalid {
    pub reason: Reason,
    pub on: String,
    pub freedom: Option<String>,
    pub remarks: Remarks,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    DoesNotCompile,
    Fails,
    PinsOneAnswer,
    Unreliable,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Remarks(pub Vec<Remark>);

#[derive(Debug, PartialEq, Deserialize)]
pub struct Remark {
    pub message: String,
    pub at: Option<Line>,
    #[serde(default)]
    pub details: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Line {
    pub file: String,
    pub number: usize,
    pub text: String,
}

impl Results {
    #[track_caller]
    pub fn parse(json: &str) -> Results {
        serde_json::from_str(json).unwrap_or_else(|error| panic!("{error} in:\n{json}"))
    }

    /// Each id and its score, to two decimals.
    pub fn scores(&self) -> Vec<(&str, f64)> {
        let all = self.submissions.iter();
        all.map(|graded| (graded.id.as_str(), (graded.score * 100.0).round() / 100.0))
            .collect()
    }
}

impl Index<&str> for Results {
    type Output = Graded;

    #[track_caller]
    fn index(&self, id: &str) -> &Graded {
        let found = self.submissions.iter().find(|graded| graded.id == id);
        found.unwrap_or_else(|| panic!("no {id} in {:?}", self.scores()))
    }
}

impl Graded {
    #[track_caller]
    pub fn tests(&self) -> &Tests {
        self.tests.as_ref().expect("the suite was graded")
    }

    #[track_caller]
    pub fn code(&self) -> &Implementation {
        self.implementation.as_ref().expect("the code was graded")
    }
}

impl Tests {
    #[track_caller]
    pub fn why(&self, test: &str) -> &Invalid {
        let why = self.why_invalid.get(test);
        why.unwrap_or_else(|| panic!("{test} is not invalid in {self:#?}"))
    }
}

impl Remarks {
    /// Every message and detail, one a line.
    pub fn text(&self) -> String {
        let lines = self
            .0
            .iter()
            .flat_map(|remark| std::iter::once(&remark.message).chain(&remark.details));
        lines.cloned().collect::<Vec<_>>().join("\n")
    }
}
