//! Runs the tests of ordinary test programs on an implementation that is chosen from outside.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::program::{Kind, Program};
use crate::process::{Allowance, Ending};

/// The most tests named to one process, which bounds its arguments.
const BATCH: usize = 500;
#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Test>,
    /// For compiling and running them all.
    pub doctest_time: Duration,
    pub(super) programs: Vec<Program>,
    pub(super) folder: PathBuf,
    /// If there are any, only tests with one in their names are run.
    pub filters: Vec<String>,
}

/// A test, and what it does with no mutant.
pub struct Test {
    pub name: String,
    pub time: Duration,
    pub(super) program: usize,
    pub(super) steps: u64,
    pub(super) memory: u64,
    pub(super) sites: BTreeSet<usize>,
    /// A doctest of an earlier build, which keeps its number.
    pub(super) is_stale: bool,
    pub(super) running: Mutex<()>,
}

#[derive(Default)]
pub struct Attempt {
    pub failed: Vec<usize>,
    pub overran: Option<usize>,
    /// Those that the process did not live to run.
    pub unrun: Vec<usize>,
}

impl Suite {
    /// `folder` is its own.
    pub fn new(folder: PathBuf, filters: Vec<String>) -> Suite {
        Suite {
            folder,
            filters,
            ..Suite::default()
        }
    }

    pub fn kind(&self, test: usize) -> Kind {
        self.programs[self.tests[test].program].kind
    }

    /// With no site, all of them.
    pub fn reaching(&self, site: Option<usize>) -> Vec<usize> {
        let reaches =
            |test: &Test| !test.is_stale && site.is_none_or(|site| test.sites.contains(&site));
        (0..self.tests.len())
            .filter(|&at| reaches(&self.tests[at]))
            .collect()
    }

    /// Takes the first test, and others of its program for as long as they fit in `room`.
    pub fn take_batch(&self, tests: &mut Vec<usize>, room: Duration) -> Vec<usize> {
        let (program, mut time, mut count) = (self.tests[tests[0]].program, Duration::ZERO, 0);
        let fits = |&mut test: &mut usize| {
            let test = &self.tests[test];
            let fits = test.program == program
                && (count == 0 || count < BATCH && time + test.time <= room);
            if fits {
                (time, count) = (time + test.time, count + 1);
            }
            fits
        };
        tests.extract_if(.., fits).collect()
    }

    /// Runs tests of one program on a member.
    pub fn attempt(&self, batch: &[usize], member: usize) -> Result<Attempt> {
        // In the order in which libtest runs them, and one in which locks cannot deadlock.
        let mut batch = batch.to_vec();
        batch.sort_by_key(|&test| &self.tests[test].name);
        let tests: Vec<_> = batch.iter().map(|&test| &self.tests[test]).collect();
        let program = &self.programs[tests[0].program];
        let _locks: Vec<_> = tests
            .iter()
            .filter(|_| program.shares_things)
            .map(|test| test.running.lock())
            .collect();
        let time =
            10 * tests.iter().map(|test| test.time).sum::<Duration>() + Duration::from_secs(2);
        let memory = 4 * tests.iter().map(|test| test.memory).max().unwrap_or(0) + (256 << 20);
        let steps = 100 * tests.iter().map(|test| test.steps).sum::<u64>() + 1_000_000;
        let names: Vec<_> = tests.iter().map(|test| test.name.as_str()).collect();
        let run = program.run(
            &names,
            &[("RUNIT_MEMBER", member as u64), ("RUNIT_STEPS", steps)],
            Allowance {
                time,
                wall: 3 * time,
                memory,
            },
        )?;

        let is_spent = run.logged("spent").next().is_some();
        let overran = is_spent || matches!(run.ending, Ending::OutOfTime | Ending::OutOfMemory);
        if !overran
            && program.ended_well(&run)
            && (!program.has_names || run.output.contains("test result: ok"))
        {
            return Ok(Attempt::default());
        }
        let said = |test: &usize, word: &str| {
            let name = &self.tests[*test].name;
            [
                format!("test {name} ... {word}"),
                format!("test {name} - should panic ... {word}"),
            ]
            .iter()
            .any(|line| run.output.contains(line))
        };
        let (mut failed, mut unrun): (Vec<_>, Vec<_>) = batch
            .iter()
            .copied()
            .filter(|test| !said(test, "ok"))
            .partition(|test| said(test, "FAILED"));
        // The process died in the first test that has no result, unless it lived to sum up.
        let in_flight = (!unrun.is_empty()
            && (failed.is_empty() || !run.output.contains("test result: ")))
        .then(|| unrun.remove(0));
        let last = in_flight.or_else(|| failed.pop()).or(batch.last().copied());
        Ok(match overran {
            true => Attempt {
                failed,
                overran: last,
                unrun,
            },
            false => Attempt {
                failed: failed.into_iter().chain(last).collect(),
                overran: None,
                unrun,
            },
        })
    }
}
