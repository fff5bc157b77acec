//! From a submitted file to its points. What the runs showed is cached by content.

use anyhow::{Result, bail, ensure};

use super::bench::Bench;
use super::findings::{Findings, try_suite};
use super::implementation::{StaffTest, try_module};
use super::programs::Programs;
use super::results::{ImplementationGrade, SuiteGrade};
use super::suite::Suite;
use crate::assignment::settings;
use crate::build::{Remark, Source, screen};
use crate::cache::Key;
use crate::suggest::did_you_mean;

/// `points`, shared out by weight, for the items that are earned.
fn score(points: f64, items: impl Iterator<Item = (f64, bool)>) -> f64 {
    let (all, earned) = items.fold((0.0, 0.0), |(all, earned), (weight, is_earned)| {
        (
            all + weight,
            if is_earned { earned + weight } else { earned },
        )
    });
    if earned == all {
        points
    } else {
        points * earned / all
    }
}

/// `text` is the submitted file, or why there is none.
pub fn grade_suite(
    bench: &Bench,
    part: &settings::Tests,
    text: Result<&str, &Remark>,
) -> Result<SuiteGrade> {
    let name = part.file.0.as_str();
    let Findings {
        catches,
        invalid,
        problems,
    } = match text {
        Ok(text) => bench.cache.value(
            &Key::of((&bench.key, bench.sandbox.confinement, "suite", name, text)),
            || try_suite(bench, Source { name, text }),
        )?,
        Err(problem) => Findings::none(vec![problem.clone()]),
    };
    let bugs = || bench.assignment.bugs();
    let (caught, missed) = bugs()
        .map(|bug| bug.name.clone())
        .partition(|bug| catches.contains_key(bug));
    Ok(SuiteGrade {
        score: score(
            part.points.0,
            bugs().map(|bug| (bug.weight, catches.contains_key(&bug.name))),
        ),
        max_score: part.points.0,
        caught,
        missed,
        invalid: invalid.keys().cloned().collect(),
        caught_by: catches
            .into_iter()
            .map(|(bug, (test, _))| (bug, test))
            .collect(),
        why_invalid: invalid,
        problems,
    })
}

/// The staff suite's tests, which must all pass on all correct code.
pub fn staff_tests(bench: &Bench) -> Result<Vec<StaffTest>> {
    // An autograder may be built on one kind of host and run on another, which only such code notices.
    let may_use_files =
        bench.staff_may_keep_state || bench.correct.iter().any(|subject| subject.may_keep_state);
    let confinement = may_use_files.then_some(bench.sandbox.confinement);
    bench.cache.value(&Key::of((&bench.key, confinement, "staff")), || {
        let programs = Programs::of_staff(bench)?;
        let mut suite = Suite::start(bench, &programs)?;
        suite.survey()?;
        suite.recall_slow()?;
        if let Some((name, invalid)) = suite.invalid_tests().first() {
            bail!(
                "the staff test {name} does not always pass on {}; `cargo runit check` tells more",
                invalid.on
            );
        }
        Ok(suite
            .tests
            .iter()
            .map(|test| StaffTest {
                name: test.name.clone(),
                steps: test.cost.steps,
                repeats: test.repeats(3),
            })
            .collect())
    })
}

impl StaffTest {
    /// Its own, and for a row its method's.
    fn names(&self) -> impl Iterator<Item = &str> {
        let method = self.name.split_once("::row_").map(|(method, _)| method);
        [self.name.as_str()].into_iter().chain(method)
    }
}

fn weight(part: &settings::Implementation, test: &StaffTest) -> f64 {
    let weight = test.names().find_map(|name| part.weights.get(name));
    weight.map_or(1.0, |weight| weight.0)
}

pub fn check_weights(part: &settings::Implementation, staff: &[StaffTest]) -> Result<()> {
    let names = || staff.iter().flat_map(StaffTest::names);
    if let Some(unknown) = part
        .weights
        .keys()
        // runit: equivalent(rfind): any unknown name will do
        .find(|weighed| names().all(|name| name != *weighed))
    {
        bail!(
            "[implementation.weights] names `{unknown}`, which is not a staff test{}",
            did_you_mean(unknown, names())
        );
    }
    ensure!(
        staff.iter().any(|test| weight(part, test) > 0.0),
        "[implementation] needs a staff suite with tests that weigh something"
    );
    Ok(())
}

pub fn grade_module(
    bench: &Bench,
    part: &settings::Implementation,
    staff: &[StaffTest],
    text: Result<&str, &Remark>,
) -> Result<ImplementationGrade> {
    let name = part.file.0.as_str();
    let failures = match text {
        Ok(text) => bench.cache.value(
            &Key::of((&bench.key, bench.sandbox.confinement, "module", name, text)),
            || match screen(Source { name, text }) {
                Ok(module) => try_module(bench, staff, &module),
                Err(refusal) => Ok(Err(vec![refusal])),
            },
        )?,
        Err(problem) => Err(vec![problem.clone()]),
    };
    let passes = |name: &String| {
        failures
            .as_ref()
            .is_ok_and(|failures| !failures.contains_key(name))
    };
    let (passed, failed) = staff.iter().map(|test| test.name.clone()).partition(passes);
    Ok(ImplementationGrade {
        score: score(
            part.points.0,
            staff
                .iter()
                .map(|test| (weight(part, test), passes(&test.name))),
        ),
        max_score: part.points.0,
        passed,
        failed,
        problems: failures.as_ref().err().cloned().unwrap_or_default(),
        why_failed: failures.unwrap_or_default(),
    })
}
