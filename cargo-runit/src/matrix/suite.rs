//! Runs the tests of ordinary test programs on an implementation that is chosen from outside.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::program::{Kind, Program, shares_things};
use super::record::Launch;
use crate::process::{Allowance, Ending};
use crate::{files, parallel};

/// The most tests named to one process, which bounds its arguments.
const BATCH: usize = 500;
/// The most time for a test with no mutant.
const PATIENCE: Duration = Duration::from_secs(600);
#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Test>,
    /// For compiling and running them all.
    pub doctest_time: Duration,
    programs: Vec<Program>,
    folder: PathBuf,
    /// If there are any, only tests with one in their names are run.
    pub filters: Vec<String>,
}

/// A test, and what it does with no mutant.
pub struct Test {
    pub name: String,
    pub time: Duration,
    program: usize,
    steps: u64,
    memory: u64,
    sites: BTreeSet<usize>,
    /// False for a doctest that is meant to panic.
    succeeds: bool,
    running: Mutex<()>,
}

/// A test that fails with no mutant.
pub struct Failure {
    pub name: String,
    /// Whether libtest knows it by that name.
    pub is_listed: bool,
    pub output: String,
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

    /// Finds the tests of one kind in the latest build, and runs each alone to see what it reaches.
    pub fn measure(
        &mut self,
        cargo_test: Command,
        kind: Kind,
        sites: usize,
        jobs: usize,
    ) -> Result<Option<Failure>> {
        let (start, is_doctest) = (Instant::now(), kind == Kind::Doctest);
        let (launches, output) = Launch::record(
            cargo_test,
            &self.folder.join(is_doctest.to_string()),
            is_doctest,
        )?;
        let said = files::decode(&[output.stderr, output.stdout].concat());
        if is_doctest {
            self.doctest_time = start.elapsed();
            // Those of an earlier build keep their numbers, and reach nothing.
            self.tests
                .iter_mut()
                .filter(|test| self.programs[test.program].kind == kind)
                .for_each(|test| test.time = Duration::MAX);
            if !output.status.success() {
                return Ok(Some(Failure {
                    name: "a doctest".into(),
                    is_listed: false,
                    output: said,
                }));
            }
        }
        ensure!(
            output.status.success(),
            "cargo could not start the tests:\n{said}"
        );
        let mut names = Vec::new();
        for launch in launches {
            let listed = if is_doctest {
                None
            } else {
                Program::list(&launch)?
            };
            let whole = launch
                .program
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let whole = if is_doctest {
                "a doctest"
            } else {
                whole.rsplit_once('-').map_or(&*whole, |(name, _)| name)
            }
            .to_owned();
            let known = self
                .programs
                .iter()
                .find(|program| program.launch.folder == launch.folder);
            let shares_things = known.map_or_else(
                || shares_things(&launch.folder),
                |known| Ok(known.shares_things),
            )?;
            self.programs.push(Program {
                launch,
                kind,
                has_names: listed.is_some(),
                shares_things,
            });
            names.extend(
                listed
                    .unwrap_or(vec![whole])
                    .into_iter()
                    .map(|name| (self.programs.len() - 1, name)),
            );
        }
        names.retain(|(_, name)| {
            self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
        });
        let alone = |program: usize, name: &str| {
            let (start, allowance) = (
                Instant::now(),
                Allowance {
                    wall: PATIENCE,
                    ..Allowance::ANY
                },
            );
            let run =
                self.programs[program].run(&[name], &[("RUNIT_SITES", sites as u64)], allowance)?;
            anyhow::Ok((start.elapsed(), run))
        };
        let runs = parallel::map(jobs, &names, |(program, name)| alone(*program, name));
        let mut tests = Vec::new();
        for ((program, name), run) in names.into_iter().zip(runs) {
            let (time, run) = run?;
            let succeeds = run.ending == Ending::Exited(0);
            if !succeeds && !is_doctest {
                return Ok(Some(Failure {
                    name,
                    is_listed: self.programs[program].has_names,
                    output: run.output,
                }));
            }
            if !run.output.contains(" 0 passed; 0 failed; 1 ignored") {
                let (steps, sites) = (
                    2 * run.logged("steps").max().unwrap_or(512),
                    run.logged("site").map(|site| site as usize).collect(),
                );
                tests.push(Test {
                    name,
                    time,
                    program,
                    steps,
                    memory: run.memory,
                    sites,
                    succeeds,
                    running: Mutex::new(()),
                });
            }
        }
        self.tests.extend(tests);
        Ok(None)
    }

    /// With no site, all of them.
    pub fn reaching(&self, site: Option<usize>) -> Vec<usize> {
        let reaches = |test: &Test| {
            test.time < Duration::MAX && site.is_none_or(|site| test.sites.contains(&site))
        };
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
            && (run.ending == Ending::Exited(0)) == tests[0].succeeds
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
