//! The staff suite against a student's code.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::suite::tests_of;
use super::wording::{path, remarks, short_names};
use crate::build::{Program, Remark, Screened, Source};
use crate::matrix::{Budget, Ending, Note, OutOfTime, Server, Setting};

/// Once this many tests have used their whole time, the code is known to be wrong and not merely
/// slow, and the rest get time in proportion to their work.
const HANGS: usize = 2;
const TIME_FOR_A_STEP: Duration = Duration::from_micros(100);

#[derive(Serialize, Deserialize)]
pub struct StaffTest {
    pub name: String,
    /// On the slowest correct implementation.
    pub steps: u64,
    /// How many more hash orders it is worth running under.
    pub repeats: usize,
}

/// The staff tests that did not pass and why, or else why none could run.
pub type Failures = Result<IndexMap<String, Vec<Remark>>, Vec<Remark>>;

pub fn try_module(bench: &Bench, staff: &[StaffTest], module: &Screened) -> Result<Failures> {
    let staff_suite = bench.assignment.staff_source();
    let program = match bench.compiler.implementation(
        module,
        staff_suite,
        nearest_group(bench, module.source.text),
    )? {
        Ok(program) => program,
        Err(errors) => return Ok(Err(errors)),
    };
    let limits = bench.assignment.settings.limits;
    let time_left = Cell::new(limits.total_time.0);
    let mut server = Server::start(&program, bench.sandbox, bench.memory(), &time_left)?;
    let paths = tests_of(&server, false).map(path).chain(
        program
            .dropped
            .iter()
            .map(|test| ["", &test.suite, &test.name]),
    );
    let mut names = short_names(paths.collect()).into_iter();
    let numbers: HashMap<String, u64> = tests_of(&server, false)
        .zip(names.by_ref())
        .map(|(test, name)| (name, test.number))
        .collect();
    let dropped: HashMap<_, _> = names.zip(&program.dropped).collect();

    // Of the staff suite, a student sees the checks that failed and nothing else.
    let uncommented = without_comments(staff_suite.text);
    let staff_suite = Source {
        text: &uncommented,
        ..staff_suite
    };
    let quotable = |note: &Note| match note.file.as_str() {
        Program::SUITE_FILE => note.is_check.then_some(staff_suite),
        file => (program.module_path.as_deref() == Some(file.as_ref())).then_some(module.source),
    };
    let setting = Setting {
        member: 0,
        seed: 0,
        alone: module.may_keep_state || bench.staff_may_keep_state,
        explain: true,
        may_skip: false,
    };
    let (mut failures, mut hangs) = (IndexMap::new(), 0);
    for (seed, test) in (0..).step_by(16).zip(staff) {
        let Some(&number) = numbers.get(&test.name) else {
            let errors = dropped
                .get(&test.name)
                .into_iter()
                .flat_map(|test| test.errors.clone());
            failures.insert(
                test.name.clone(),
                [Remark::new("the test does not compile against this file")]
                    .into_iter()
                    .chain(errors)
                    .collect(),
            );
            continue;
        };
        let full = limits.timeout.0;
        let share = TIME_FOR_A_STEP
            .saturating_mul(test.steps.try_into().unwrap_or(u32::MAX))
            .clamp(full / 50, full);
        let run = (
            number,
            Budget {
                steps: u64::MAX,
                time: if hangs < HANGS { full } else { share },
            },
        );
        let why = match repeat(&mut server, Setting { seed, ..setting }, run, test.repeats) {
            Ok(None) => continue,
            Ok(Some(failure)) => {
                hangs += usize::from(failure.ending == Ending::Time);
                remarks(bench, &failure, quotable)
            }
            Err(error) => vec![Remark::new(error.downcast::<OutOfTime>()?.to_string())],
        };
        failures.insert(test.name.clone(), why);
    }
    Ok(Ok(failures))
}

/// A comment beside a check may name the bug that it is there for.
fn without_comments(source: &str) -> String {
    let code = |line: &str| {
        let is_outside_strings = |&at: &usize| {
            line[..at]
                .replace("\\\"", "")
                .replace("'\"'", "")
                .matches('"')
                .count()
                .is_multiple_of(2)
        };
        let start = line
            .match_indices("//")
            .chain(line.match_indices("/*"))
            .map(|(at, _)| at)
            .filter(is_outside_strings)
            .min();
        line[..start.unwrap_or(line.len())].to_owned() + "\n"
    };
    source.lines().map(code).collect()
}

/// The group that names most of the same generic types, whose host has compiled them already.
/// Any group gives the same verdicts.
fn nearest_group(bench: &Bench, module: &str) -> usize {
    let shared = |text: &str| {
        let types = text
            .lines()
            .filter_map(|line| Some(line.split_once(": ")?.1));
        types
            .filter(|ty| ty.contains('<') && module.contains(ty))
            .collect::<HashSet<_>>()
            .len()
    };
    let nearest = bench
        .correct
        .iter()
        .max_by_key(|subject| shared(&subject.variant.text));
    nearest.map_or(0, |subject| subject.place.group)
}

/// Slow code is not run again, so that repeats never cost it the time for other tests.
fn repeat(
    server: &mut Server,
    setting: Setting,
    run: (u64, Budget),
    repeats: usize,
) -> Result<Option<crate::matrix::Failure>> {
    let (passes, failure) = server.until_failure(setting, &[run])?;
    if passes.first().is_none_or(|pass| pass.micros > 50_000) {
        return Ok(failure);
    }
    Ok(server
        .until_failure(
            Setting {
                seed: setting.seed + 1,
                ..setting
            },
            &vec![run; repeats],
        )?
        .1)
}
