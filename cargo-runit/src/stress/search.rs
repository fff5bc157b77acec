//! Runs cases on all cores, and counts them in order, so that the first failure is always the same.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use fs_err as fs;
use indicatif::ProgressBar;

use super::judge::{Judge, Outcome, Problem};
use crate::parallel;

/// So many seeds in a row with one input mean that the generator ignores its seed.
const REPEATS: u64 = 100;

/// The saved inputs, then the seeds.
pub struct Cases {
    pub files: Vec<PathBuf>,
    pub first_seed: u64,
    pub seeds: u64,
}

pub enum Case<'a> {
    File(&'a PathBuf),
    Seed(u64),
}

#[derive(Default)]
pub struct Tally {
    pub cases: u64,
    /// Whether the brute force has printed anything, or there is none.
    pub answered: bool,
    digests: BTreeSet<u64>,
    /// The latest input, and how many cases in a row gave it.
    streak: (u64, u64),
}

/// A case that has been run. One that repeats an earlier input has no outcome.
struct Trial {
    digest: Option<u64>,
    outcome: Option<Outcome>,
}

struct Sweep<'a> {
    tally: &'a mut Tally,
    next: u64,
    end: u64,
    /// Those that finished before an earlier case did.
    early: BTreeMap<u64, Trial>,
}

impl Cases {
    pub fn count(&self) -> u64 {
        self.files.len() as u64 + self.seeds
    }

    pub fn at(&self, index: u64) -> Case<'_> {
        match self.files.get(index as usize) {
            Some(file) => Case::File(file),
            None => Case::Seed(self.first_seed + index - self.files.len() as u64),
        }
    }

    fn run(&self, index: u64, judge: &mut Judge, seen: impl Fn(u64) -> bool) -> Result<Trial> {
        let (input, seed) = match self.at(index) {
            Case::File(path) => (fs::read(path)?, None),
            Case::Seed(seed) => match judge.generate(seed)? {
                Ok(input) => (input, Some(seed)),
                Err(fault) => {
                    return Ok(Trial {
                        digest: None,
                        outcome: Some(Outcome::Fault(fault)),
                    });
                }
            },
        };
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&input);
        let outcome = (!seen(digest))
            .then(|| judge.judge(input, seed))
            .transpose()?;
        Ok(Trial {
            digest: Some(digest),
            outcome,
        })
    }
}

impl Tally {
    pub fn distinct(&self) -> u64 {
        self.digests.len() as u64
    }

    /// Counts a case, and hands back its outcome unless it passed.
    fn count(&mut self, trial: Trial) -> Option<Outcome> {
        self.cases += 1;
        if let Some(digest) = trial.digest {
            self.digests.insert(digest);
            self.streak = (
                digest,
                if self.streak.0 == digest {
                    self.streak.1 + 1
                } else {
                    1
                },
            );
        }
        match trial.outcome? {
            Outcome::Passed { silent } => self.answered |= !silent,
            other => return Some(other),
        }
        None
    }

    fn check_variety(&self, seeds: u64) -> Result<()> {
        let repeats = self.streak.1;
        ensure!(
            repeats < seeds.clamp(5, REPEATS)
                || self.distinct() > self.cases / 50 + 1 && repeats < seeds,
            "the generator repeats itself: it printed the same input for {repeats} seeds in a row, so {} of \
             {} are distinct. Seed it from its last argument",
            self.distinct(),
            self.cases
        );
        Ok(())
    }
}

impl Trial {
    fn passed(&self) -> bool {
        matches!(self.outcome, None | Some(Outcome::Passed { .. }))
    }
}

/// The first case that does not pass. It is the last one in the tally.
pub fn first_failure(
    problem: &Problem,
    cases: &Cases,
    jobs: usize,
    tally: &mut Tally,
    progress: &ProgressBar,
) -> Result<Option<Outcome>> {
    while let Some(mut trial) = sweep(problem, cases, jobs, tally, progress)? {
        if jobs > 1 && trial.outcome.as_ref().is_some_and(Outcome::overran) {
            trial = problem.with_judge(|judge| match trial.outcome {
                // The generator may not give the same input twice.
                Some(Outcome::Failed(failure)) => Ok(Trial {
                    outcome: Some(judge.judge(failure.input, failure.seed)?),
                    ..trial
                }),
                _ => cases.run(tally.cases, judge, |_| false),
            })?;
        }
        if let Some(outcome) = tally.count(trial) {
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}

/// Counts cases up to one that does not pass, and returns that.
fn sweep(
    problem: &Problem,
    cases: &Cases,
    jobs: usize,
    tally: &mut Tally,
    progress: &ProgressBar,
) -> Result<Option<Trial>> {
    let sweep = Mutex::new(Sweep {
        next: tally.cases,
        end: cases.count(),
        early: BTreeMap::new(),
        tally,
    });
    let state = || sweep.lock().expect("counting does not panic");
    let work = |judge: &mut Judge| {
        let mut finished = None;
        while let Some(index) = { state().exchange(finished, cases, progress)? } {
            let seen = |digest| state().tally.digests.contains(&digest);
            finished = Some((index, cases.run(index, judge, seen)?));
        }
        Ok(())
    };
    let workers = 0..cases.count().min(jobs as u64);
    let results = parallel::map(jobs, workers, |_| {
        problem.with_judge(work).inspect_err(|_| state().end = 0)
    });
    results.into_iter().collect::<Result<()>>()?;
    Ok(state().early.pop_first().map(|(_, trial)| trial))
}

impl Sweep<'_> {
    /// Takes a worker's finished case, and gives it the next.
    fn exchange(
        &mut self,
        finished: Option<(u64, Trial)>,
        cases: &Cases,
        progress: &ProgressBar,
    ) -> Result<Option<u64>> {
        if let Some((index, trial)) = finished.filter(|&(index, _)| index < self.end) {
            if !trial.passed() {
                self.end = index + 1;
            }
            self.early.insert(index, trial);
        }
        while let Some(first) = self.early.first_entry()
            && *first.key() == self.tally.cases
            && first.get().passed()
        {
            self.tally.count(first.remove());
            self.tally
                .check_variety(cases.seeds)
                .inspect_err(|_| self.end = 0)?;
            progress.inc(1);
        }
        self.next += 1;
        Ok(Some(self.next - 1).filter(|&index| index < self.end))
    }
}
