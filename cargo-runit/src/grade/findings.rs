//! Runs a suite, and finds which bugs it catches and which of its tests do not count.

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::programs::Programs;
use super::results::Invalid;
use super::suite::{Suite, TEST_LIMIT};
use crate::build::{Remark, Source, screen};
use crate::matrix::OutOfTime;

/// What the runs of a suite showed.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// For each bug caught, the test, and whether it fails on every run.
    pub catches: IndexMap<String, (String, bool)>,
    pub invalid: IndexMap<String, Invalid>,
    pub problems: Vec<Remark>,
}

impl Findings {
    pub fn none(problems: Vec<Remark>) -> Findings {
        Findings {
            problems,
            ..Findings::default()
        }
    }

    pub fn of(bench: &Bench, programs: &Programs) -> Result<Findings> {
        let mut suite = Suite::start(bench, programs)?;
        if suite.tests.is_empty() {
            let problem = "there are no tests: they are the `test...` methods of a `#[runit::suite]` block, not `#[test]` functions";
            return Ok(Findings::none(vec![Remark::new(problem)]));
        }
        if suite.tests.len() > TEST_LIMIT {
            return Ok(Findings::none(too_many_tests()));
        }
        let mut catches = vec![None; bench.buggy.len()];
        let mut findings = Findings::default();
        let mut run = || {
            suite.survey()?;
            suite.hunt(&mut catches)?;
            if suite.recall_slow()? {
                suite.hunt(&mut catches)
            } else {
                Ok(())
            }
        };
        if let Err(error) = run() {
            findings
                .problems
                .push(Remark::new(error.downcast::<OutOfTime>()?.to_string()));
        }
        for (bug, catch) in bench.buggy.iter().zip(catches) {
            if let Some(catch) = catch.filter(|catch| suite.tests[catch.test].invalid.is_none()) {
                findings.catches.insert(
                    bug.variant.name.clone(),
                    (suite.tests[catch.test].name.clone(), catch.always),
                );
            }
        }
        Ok(Findings {
            invalid: suite.invalid_tests(),
            ..findings
        })
    }
}

fn too_many_tests() -> Vec<Remark> {
    vec![Remark::new(format!(
        "refused: a suite may have at most {TEST_LIMIT} tests"
    ))]
}

pub fn try_suite(bench: &Bench, source: Source) -> Result<Findings> {
    if source.text.matches("fn test").count() > TEST_LIMIT {
        return Ok(Findings::none(too_many_tests()));
    }
    let programs = match screen(source) {
        Ok(suite) => Programs::of_student(bench, &suite)?,
        Err(refusal) => Err(vec![refusal]),
    };
    programs.map_or_else(
        |errors| Ok(Findings::none(errors)),
        |programs| Findings::of(bench, &programs),
    )
}
