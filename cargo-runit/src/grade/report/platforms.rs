//! One student's result, as an autograder hands it to a course platform.

use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;

use super::feedback::{self, Part};
use crate::format::json;
use crate::grade::results::{Graded, Results, rounded};

#[derive(Serialize)]
struct Gradescope {
    score: f64,
    output: String,
    /// The default renders HTML.
    output_format: &'static str,
    /// The grader's own messages are for staff.
    stdout_visibility: &'static str,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: &'static str,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

pub fn gradescope(results: &Results, graded: &Graded) -> Result<String> {
    let test = |Part {
                    title,
                    score,
                    max_score,
                    text,
                }| {
        let status = if score < max_score {
            "failed"
        } else {
            "passed"
        };
        GradescopeTest {
            name: title,
            score,
            max_score,
            status,
            output: text,
            output_format: "text",
        }
    };
    json(&Gradescope {
        score: rounded(earned(graded)),
        output: feedback::summary(results, graded),
        output_format: "text",
        stdout_visibility: "hidden",
        tests: feedback::parts(results, graded)
            .into_iter()
            .map(test)
            .collect(),
    })
}

#[derive(Serialize)]
struct PrairieLearn {
    /// False costs the student no attempt.
    gradable: bool,
    score: f64,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    format_errors: Vec<String>,
    tests: Vec<PrairieLearnTest>,
}

#[derive(Serialize)]
struct PrairieLearnTest {
    name: &'static str,
    points: f64,
    max_points: f64,
    output: String,
}

pub fn prairielearn(results: &Results, graded: &Graded) -> Result<String> {
    let test = |Part {
                    title,
                    score,
                    max_score,
                    text,
                }| PrairieLearnTest {
        name: title,
        points: score,
        max_points: max_score,
        output: text,
    };
    let nothing_ran =
        earned(graded) == 0.0 && graded.problems().all(|problems| !problems.is_empty());
    let format_errors = match graded.grader_error {
        Some(_) => vec![feedback::GRADER_FAILED.to_owned()],
        None => graded
            .problems()
            .filter(|_| nothing_ran)
            .map(|problems| problems[0].to_string())
            .collect(),
    };
    json(&PrairieLearn {
        gradable: format_errors.is_empty(),
        score: if graded.max_score > 0.0 {
            earned(graded) / graded.max_score
        } else {
            0.0
        },
        message: feedback::summary(results, graded),
        format_errors,
        tests: feedback::parts(results, graded)
            .into_iter()
            .map(test)
            .collect(),
    })
}

#[derive(Serialize)]
struct Autolab {
    scores: IndexMap<&'static str, f64>,
}

/// Autolab shows all of this to the student, and reads the last line.
pub fn autolab(results: &Results, graded: &Graded) -> Result<String> {
    let scores = feedback::parts(results, graded)
        .into_iter()
        .map(|part| (part.title, part.score))
        .collect();
    Ok(format!(
        "{}\n{}\n",
        feedback::letter(results, graded),
        serde_json::to_string(&Autolab { scores })?
    ))
}

/// Nothing is awarded by a grader that failed.
fn earned(graded: &Graded) -> f64 {
    if graded.grader_error.is_some() {
        0.0
    } else {
        graded.score
    }
}
