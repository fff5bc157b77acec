//! The steps from a list of mutants to their verdicts.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::judge::{Judge, Verdict};
use super::merge::{Merger, member};
use super::mutant::{Mutant, Status};
use super::project::Project;
use crate::matrix::{Kind, Suite};
use crate::process::{self, Allowance};
use crate::{excerpt, parallel};

/// The most bytes of mutated functions in one build, which bounds the compiler's memory.
const BUILD_SIZE: usize = 6 << 20;
/// How many neighbours one judge takes.
const CHUNK: usize = 12;
const QUICK: Duration = Duration::from_millis(100);

pub struct Trial<'a> {
    pub project: &'a Project,
    pub merger: Merger<'a>,
    pub suite: Suite,
    pub jobs: usize,
    pub is_thorough: bool,
    pub progress: &'a ProgressBar,
}

impl Trial<'_> {
    /// Gives each mutant its status, and returns the names of the tests.
    pub fn run(mut self, mutants: &mut [Mutant]) -> Result<Vec<String>> {
        let mut size = 0;
        let numbered: Vec<_> = (0..mutants.len())
            .map(|at| {
                size += self.merger.size(mutants, at);
                (size / BUILD_SIZE, at)
            })
            .collect();
        let (start, mut build_time) = (Instant::now(), None);
        for group in numbered.chunk_by(|left, right| left.0 == right.0) {
            self.progress
                .set_message(format!("building {} mutants", group.len()));
            let merged = self.merger.build_merged(
                mutants,
                &group.iter().map(|&(_, at)| at).collect::<Vec<_>>(),
            )?;
            let is_first = build_time.is_none();
            build_time.get_or_insert(start.elapsed());
            for kind in [Kind::Ordinary, Kind::Doctest]
                .into_iter()
                .filter(|&kind| is_first || kind == Kind::Doctest)
            {
                self.measure(kind)?;
            }
            ensure!(
                !self.suite.tests.is_empty(),
                "there are no tests, so every mutant would survive"
            );
            self.judge(mutants, &merged)?;
        }
        let alone: Vec<_> = (0..mutants.len())
            .filter(|&at| mutants[at].status == Status::Pending)
            .collect();
        for (done, &at) in alone.iter().enumerate() {
            self.progress.set_message(format!(
                "{done} of {} mutants that need a build of their own",
                alone.len()
            ));
            self.judge_alone(
                mutants,
                at,
                3 * build_time.unwrap_or_default() + Duration::from_secs(10),
            )?;
        }
        for mutant in mutants {
            match mutant.status {
                status if status.is_missed() && mutant.reason.is_some() => {
                    mutant.status = Status::Ignored
                }
                status if status.is_caught() => mutant.reason = None,
                _ => {}
            }
        }
        Ok(self
            .suite
            .tests
            .iter()
            .map(|test| test.name.clone())
            .collect())
    }

    /// Runs each test with no mutant.
    fn measure(&mut self, kind: Kind) -> Result<()> {
        if kind == Kind::Doctest && !self.has_doctests() {
            return Ok(());
        }
        self.progress
            .set_message("running the tests with no mutant");
        let Some(failure) = self.suite.measure(
            self.merger.cargo_test(kind)?,
            kind,
            self.project.sites,
            self.jobs,
        )?
        else {
            return Ok(());
        };
        let said = excerpt::block("it printed", failure.output.as_bytes(), usize::MAX);
        self.merger.build_plain()?;
        let name = ["--", "--exact", &failure.name]
            .into_iter()
            .filter(|_| failure.is_listed);
        let passes = process::output(self.merger.cargo_test(kind)?.args(name))?
            .status
            .success();
        ensure!(
            passes,
            "the tests already fail, with no mutant: {}\n{said}",
            failure.name
        );
        bail!(
            "{} passes under `cargo test`, but not in the merged build, so no verdict would be sound; choose other tests with --test, or if it reads a source file, --exclude that\n{said}",
            failure.name
        )
    }

    fn has_doctests(&self) -> bool {
        let mut targets = self
            .project
            .tested
            .iter()
            .flat_map(|package| &package.targets);
        self.suite.filters.is_empty()
            && self.project.staff_suite.is_none()
            && targets.any(|target| target.doctest)
    }

    fn covering(&self, mutant: &Mutant) -> Vec<usize> {
        let site = self.merger.has_probes(mutant.unit).then_some(mutant.site);
        self.suite.reaching(site)
    }

    fn judge(&self, mutants: &mut [Mutant], merged: &[usize]) -> Result<()> {
        merged
            .iter()
            .for_each(|&at| mutants[at].covered_by = self.covering(&mutants[at]));
        let mut verdicts: Vec<_> = merged
            .iter()
            .map(|&at| Verdict::pending(member(at), mutants[at].covered_by.clone()))
            .collect();
        // Survivors lie together, so slow tests are shared out a mutant at a time.
        for (tests, patience, chunk) in [("quick", QUICK, CHUNK), ("slow", Duration::MAX, 1)] {
            let (mut rest, done) = (verdicts.into_iter(), AtomicUsize::new(0));
            let chunks = std::iter::repeat_with(|| rest.by_ref().take(chunk).collect::<Vec<_>>())
                .take_while(|chunk| !chunk.is_empty());
            let Trial {
                suite,
                is_thorough,
                progress,
                ..
            } = self;
            let judged = parallel::map(self.jobs, chunks, |chunk| {
                let mut judge = Judge::new(suite, *is_thorough);
                let judged = chunk.into_iter().map(|verdict| {
                    progress.set_message(format!(
                        "{tests} tests: {} of {} mutants",
                        done.fetch_add(1, Relaxed),
                        merged.len()
                    ));
                    judge.judge(verdict, patience)
                });
                judged.collect::<Vec<_>>()
            });
            verdicts = judged.into_iter().flatten().collect::<Result<_>>()?;
        }
        for (&at, verdict) in merged.iter().zip(verdicts) {
            let mutant = &mut mutants[at];
            mutant.status = if mutant.covered_by.is_empty() {
                Status::NoCoverage
            } else {
                verdict.status
            };
            mutant.killed_by = verdict.killed_by;
        }
        Ok(())
    }

    fn judge_alone(&self, mutants: &mut [Mutant], at: usize, build_time: Duration) -> Result<()> {
        let covering = self.covering(&mutants[at]);
        let built = match covering.is_empty() {
            true => Ok(None),
            false => self.merger.build_alone(mutants, at, build_time),
        };
        let mutant = &mut mutants[at];
        let (doctests, others): (Vec<_>, Vec<_>) = covering
            .iter()
            .partition(|&&test| self.suite.kind(test) == Kind::Doctest);
        mutant.status = match built {
            Err(error) if error.is::<process::Overran>() => Status::Timeout,
            Err(error) => return Err(error),
            Ok(Some(error)) => {
                mutant.reason = Some(error);
                Status::CompileError
            }
            Ok(None) if covering.is_empty() => Status::NoCoverage,
            Ok(None) => {
                let verdict = Judge::new(&self.suite, self.is_thorough)
                    .judge(Verdict::pending(0, others), Duration::MAX)?;
                mutant.killed_by = verdict.killed_by;
                verdict.status
            }
        };
        // The doctests' programs were linked with the merged build.
        if mutant.status == Status::Survived && !doctests.is_empty() {
            let allowance = Allowance {
                wall: build_time + 3 * self.suite.doctest_time,
                ..Allowance::ANY
            };
            mutant.status = match process::output_within(
                &mut self.merger.cargo_test(Kind::Doctest)?,
                allowance,
            ) {
                Err(error) if error.is::<process::Overran>() => Status::Timeout,
                output => {
                    if output?.status.success() {
                        Status::Survived
                    } else {
                        Status::Killed
                    }
                }
            };
        }
        mutant.covered_by = covering;
        Ok(())
    }
}
