//! What the page is given: results less what it never shows, worded as in the other reports.

use serde::Serialize;

use crate::build::Remark;
use crate::grade::results::{Bug, Graded, ImplementationGrade, Results, Student, SuiteGrade};

#[derive(Serialize)]
pub struct Class<'a> {
    assignment: &'a str,
    shard: Option<String>,
    bugs: &'a [Bug],
    submissions: Vec<Submission<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Submission<'a> {
    id: &'a str,
    students: &'a [Student],
    /// Absent, as the parts are, when the grader failed.
    score: Option<f64>,
    max: f64,
    tests: Option<Tests<'a>>,
    code: Option<Code<'a>>,
    problems: Vec<String>,
    missing_pledge: &'a [String],
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tests<'a> {
    score: f64,
    max: f64,
    /// In the order of the class's bugs.
    caught_by: Vec<Option<&'a str>>,
    invalid: Vec<Failure<'a>>,
}

#[derive(Serialize)]
struct Code<'a> {
    score: f64,
    max: f64,
    passed: usize,
    total: usize,
    /// Without the tests that never ran, as when the file is missing.
    failed: Vec<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<&'a str>,
    remarks: Vec<String>,
}

impl<'a> Class<'a> {
    pub fn of(results: &'a Results) -> Self {
        let submission = |graded| Submission::of(graded, &results.bugs);
        Class {
            assignment: &results.assignment,
            shard: results.shard.map(|it| format!("{}/{}", it.number, it.of)),
            bugs: &results.bugs,
            submissions: results.submissions.iter().map(submission).collect(),
        }
    }
}

impl<'a> Submission<'a> {
    fn of(graded: &'a Graded, bugs: &[Bug]) -> Self {
        let counts = graded.grader_error.is_none();
        let tests = graded.tests.as_ref().filter(|_| counts);
        let code = graded.implementation.as_ref().filter(|_| counts);
        Submission {
            id: &graded.id,
            students: &graded.students,
            score: counts.then_some(graded.score),
            max: graded.max_score,
            tests: tests.map(|grade| Tests::of(grade, bugs)),
            code: code.map(Code::of),
            problems: graded.problems().flat_map(texts).collect(),
            missing_pledge: &graded.missing_pledge,
            error: graded.grader_error.as_deref(),
        }
    }
}

impl<'a> Tests<'a> {
    fn of(grade: &'a SuiteGrade, bugs: &[Bug]) -> Self {
        let catcher = |bug: &Bug| grade.caught_by.get(&bug.name).map(String::as_str);
        let invalid = grade.why_invalid.iter().map(|(name, invalid)| Failure {
            name,
            why: Some(invalid.summary()),
            on: Some(&invalid.on),
            remarks: texts(&invalid.remarks),
        });
        Tests {
            score: grade.score,
            max: grade.max_score,
            caught_by: bugs.iter().map(catcher).collect(),
            invalid: invalid.collect(),
        }
    }
}

impl<'a> Code<'a> {
    fn of(grade: &'a ImplementationGrade) -> Self {
        let failed = grade.why_failed.iter().map(|(name, remarks)| Failure {
            name,
            why: None,
            on: None,
            remarks: texts(remarks),
        });
        Code {
            score: grade.score,
            max: grade.max_score,
            passed: grade.passed.len(),
            total: grade.passed.len() + grade.failed.len(),
            failed: failed.collect(),
        }
    }
}

fn texts(remarks: &[Remark]) -> Vec<String> {
    remarks.iter().map(Remark::to_string).collect()
}
