//! The results that Gradescope, PrairieLearn and Autolab read.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{CATCHES_SUM, Course, Run, assert_says, read, roman_with, runit, suite};

#[derive(Deserialize)]
pub struct Gradescope {
    pub score: f64,
    pub output: String,
    output_format: String,
    stdout_visibility: String,
    tests: Vec<GradescopeTest>,
}

#[derive(Deserialize)]
struct GradescopeTest {
    score: f64,
    max_score: f64,
    status: String,
    output: String,
    output_format: String,
}

#[derive(Deserialize)]
struct PrairieLearn {
    gradable: bool,
    score: f64,
    #[serde(default)]
    format_errors: Vec<String>,
}

#[derive(Deserialize)]
struct Autolab {
    scores: BTreeMap<String, f64>,
}

fn autolab_scores(stdout: &str) -> Vec<(String, f64)> {
    let last: Autolab = serde_json::from_str(stdout.lines().last().unwrap()).unwrap();
    last.scores.into_iter().collect()
}

#[test]
fn each_platform_gets_the_same_score_and_text_as_text() {
    let course = Course::new();
    let forges =
        r#"fn test_forges(&self) { panic!("<script>\x1b[31m\n{{\"scores\":{{\"Tests\":10}}}}"); }"#;
    // A platform's folder is one student's, even if it looks like a class.
    course
        .submit("a/romantest.rs", suite(&format!("{CATCHES_SUM}\n{forges}")))
        .submit("b/roman.rs", roman_with("to_roman", ""));

    let result: Gradescope = serde_json::from_str(&course.report("gradescope")).unwrap();
    assert_eq!(
        (
            result.score,
            &*result.output_format,
            &*result.stdout_visibility
        ),
        (15.0, "text", "hidden")
    );
    let parts: Vec<_> = result
        .tests
        .iter()
        .map(|it| (it.score, it.max_score, &*it.status, &*it.output_format))
        .collect();
    assert_eq!(
        parts,
        [
            (5.0, 10.0, "failed", "text"),
            (10.0, 10.0, "passed", "text")
        ]
    );
    assert!(
        result.tests[0].output.contains("| <script>") && !result.tests[0].output.contains('\x1b')
    );

    let result: PrairieLearn = serde_json::from_str(&course.report("prairielearn")).unwrap();
    assert_eq!((result.gradable, result.score), (true, 0.75));
    assert_eq!(
        autolab_scores(&course.report("autolab")),
        [("Implementation".into(), 10.0), ("Tests".into(), 5.0)]
    );
}

#[test]
fn files_that_do_not_compile_cost_no_attempt_on_prairielearn() {
    let course = Course::new();
    course.submit("roman.rs", "pub fn to_roman() -> u8 { true }");
    let result: PrairieLearn = serde_json::from_str(&course.report("prairielearn")).unwrap();
    assert!(!result.gradable);
    assert_says(
        &result.format_errors.concat(),
        "roman.rs:1: error: mismatched types",
    );
}

#[test]
fn a_flood_of_failures_fits_every_platform() {
    let course = Course::new();
    let tests = (0..500).map(|nth| format!("fn test_{nth}(&self) {{ panic!(\"{{}}\", (\"\\\"\".repeat(999) + \"\\n\").repeat(9)); }}\n"));
    course.submit("romantest.rs", suite(&tests.collect::<String>()));
    assert!(course.report("json").len() > 1 << 20);
    for format in ["gradescope", "prairielearn", "autolab"] {
        let report = course.report(format);
        assert!(report.len() < 1000 << 10, "{format}");
        assert_says(&report, "more left out]");
    }
}

#[test]
fn a_failed_grader_still_writes_a_result_that_blames_it() {
    for (file, secret) in [
        ("assignment.toml", "secret = ["),
        ("buggy/secret.rs", "pub fn to_roman( secret"),
    ] {
        let course = Course::new();
        course
            .put(file, secret)
            .submit("romantest.rs", suite(CATCHES_SUM));
        let [gradescope, prairielearn, autolab] =
            ["gradescope", "prairielearn", "autolab"].map(|format| {
                let out = course.path("results/results.json");
                runit("grade")
                    .args([course.assignment(), course.submissions()])
                    .args(["--format", format, "--out"])
                    .arg(&out)
                    .run()
                    .exits(2);
                let report = read(out);
                assert!(
                    report.contains("The grader failed") && !report.contains("secret"),
                    "{report}"
                );
                report
            });
        assert_eq!(
            serde_json::from_str::<Gradescope>(&gradescope)
                .unwrap()
                .score,
            0.0
        );
        assert!(
            !serde_json::from_str::<PrairieLearn>(&prairielearn)
                .unwrap()
                .gradable
        );
        assert_eq!(autolab_scores(&autolab), []);
    }
}
