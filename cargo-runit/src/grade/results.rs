//! What grading found. `--format json` is exactly this.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::assignment::settings::Level;
use crate::build::Remark;

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub version: u32,
    pub assignment: String,
    /// Of the assignment's files, so that results of different ones are not merged.
    #[serde(default)]
    pub digest: String,
    #[serde(default)]
    pub feedback: Level,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub bugs: Vec<Bug>,
    pub submissions: Vec<Graded>,
}

/// A share of a class, which is dealt out in turn.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub class_size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Canvas,
    Moodle,
}

/// Someone whom a submission counts for, as the platform's export names them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Given where the id means nothing anywhere else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    pub name: String,
    /// Canvas's user id, Moodle's participant number, or Gradescope's student id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bug {
    pub name: String,
    pub hint: Option<String>,
    pub points: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Graded {
    /// No two are the same.
    pub id: String,
    /// Several for a group, and none where the submissions were not a platform's export.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Student>,
    pub score: f64,
    pub max_score: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<SuiteGrade>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub implementation: Option<ImplementationGrade>,
    /// The submitted files that lack the assignment's pledge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_pledge: Vec<String>,
    /// What went wrong in the grader itself. The score then means nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grader_error: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SuiteGrade {
    pub score: f64,
    pub max_score: f64,
    pub caught: Vec<String>,
    pub missed: Vec<String>,
    pub invalid: Vec<String>,
    /// For each bug caught, a test that catches it.
    pub caught_by: IndexMap<String, String>,
    pub why_invalid: IndexMap<String, Invalid>,
    /// What is wrong with the file as a whole.
    pub problems: Vec<Remark>,
}

#[derive(Serialize, Deserialize)]
pub struct ImplementationGrade {
    pub score: f64,
    pub max_score: f64,
    pub passed: Vec<String>,
    pub failed: Vec<String>,
    pub why_failed: IndexMap<String, Vec<Remark>>,
    /// What is wrong with the file as a whole.
    pub problems: Vec<Remark>,
}

/// Why a test does not count.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invalid {
    pub reason: Reason,
    /// The correct implementation that showed it.
    pub on: String,
    /// The freedom that this implementation uses, unless it is the solution.
    pub freedom: Option<String>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    DoesNotCompile,
    Fails,
    PinsOneAnswer,
    Unreliable,
}

impl Default for Results {
    fn default() -> Self {
        let (assignment, digest) = Default::default();
        Results {
            version: VERSION,
            assignment,
            digest,
            feedback: Level::default(),
            shard: None,
            bugs: Vec::new(),
            submissions: Vec::new(),
        }
    }
}

impl Results {
    /// For a grader that did not get as far as any submission.
    pub fn of_failure(error: &anyhow::Error) -> Results {
        let graded = Graded {
            grader_error: Some(format!("{error:#}")),
            ..Graded::default()
        };
        Results {
            submissions: vec![graded],
            ..Results::default()
        }
    }
}

impl Shard {
    /// Whether the submission at this position in the class is in it.
    pub fn holds(self, position: usize) -> bool {
        position % self.of + 1 == self.number
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let (number, of) = parts
            .filter(|(number, of)| (1..=*of).contains(number))
            .ok_or("expected K/N, with K from 1 to N")?;
        Ok(Shard {
            number,
            of,
            class_size: 0,
        })
    }
}

impl Graded {
    /// For each part, what is wrong with its file as a whole.
    pub fn problems(&self) -> impl Iterator<Item = &[Remark]> {
        let tests = self.tests.iter().map(|it| &it.problems[..]);
        tests.chain(self.implementation.iter().map(|it| &it.problems[..]))
    }
}

impl Invalid {
    /// The reason, as the rest of a sentence that starts with the test's name.
    pub fn summary(&self) -> String {
        let what = match (self.reason, &self.freedom) {
            (Reason::DoesNotCompile, None) => "does not compile",
            (Reason::DoesNotCompile, Some(_)) => {
                "does not compile against another correct implementation"
            }
            (Reason::Fails, _) => "does not pass on correct code",
            (Reason::PinsOneAnswer, _) => "fails on another correct implementation",
            (Reason::Unreliable, _) => {
                "is unreliable: on the same correct code it sometimes passes and sometimes fails"
            }
        };
        match (self.reason, &self.freedom) {
            (_, None) => what.to_owned(),
            (Reason::Unreliable, Some(freedom)) => {
                format!("{what}; it may ignore this freedom: {freedom}")
            }
            (_, Some(freedom)) => format!("{what}; it ignores this freedom: {freedom}"),
        }
    }
}

/// A score for people: at most two decimals, and no trailing zeros.
pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0 + 0.0
}
