//! What grading found. `--format json` is exactly this.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::build::Remark;

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub version: u32,
    pub assignment: String,
    pub bugs: Vec<Bug>,
    pub submissions: Vec<Graded>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bug {
    pub name: String,
    pub hint: Option<String>,
    pub points: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Graded {
    pub id: String,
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

impl Graded {
    pub fn blank(id: &str, max_score: f64) -> Graded {
        Graded {
            id: id.to_owned(),
            score: 0.0,
            max_score,
            tests: None,
            implementation: None,
            missing_pledge: Vec::new(),
            grader_error: None,
        }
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
