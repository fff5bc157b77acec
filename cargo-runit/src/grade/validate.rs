//! Finds the tests that do not always pass on correct code.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::bench::Subject;
use super::results::Reason;
use super::suite::{Suite, Test};
use crate::matrix::{Budget, Ending, Failure};

/// How often a failed test is tried again, to tell one that always fails from one that may.
const RETRIES: u64 = 16;
/// After this many tests have used their whole time, the rest get a tenth of it.
const HANGS: usize = 2;

impl Test {
    pub fn is_slow(&self) -> bool {
        self.cost.time > Duration::from_millis(250)
    }

    /// How many runs, up to `most`, come to about the same small amount of work. Each run sees
    /// hash maps in another order.
    pub fn repeats(&self, most: u64) -> usize {
        if self.is_slow() {
            0
        } else {
            (most * 500 / self.cost.steps.max(1)).min(most) as usize
        }
    }
}

impl<'a> Suite<'a> {
    /// Runs each test once on the solution, and sets the slow ones aside for `recall_slow`, so
    /// that they cannot use up the time before the others have earned their points.
    pub fn survey(&mut self) -> Result<()> {
        let runs: Vec<usize> = self.valid().collect();
        self.try_all(&self.bench.correct[0], &runs, 0)?;
        self.tests
            .iter_mut()
            .for_each(|test| test.is_set_aside = test.is_slow());
        self.validate(&self.valid().collect::<Vec<_>>())
    }

    /// Validates the slow tests. Returns whether there are any.
    pub fn recall_slow(&mut self) -> Result<bool> {
        let slow: Vec<usize> = (0..self.tests.len())
            .filter(|&test| std::mem::take(&mut self.tests[test].is_set_aside))
            .collect();
        self.validate(&slow)?;
        Ok(!slow.is_empty())
    }

    /// Runs tests on each correct implementation: once to learn their cost, and then as often as
    /// that allows. The solution's runs come from new servers, so that a test of addresses or ids
    /// shows itself too.
    fn validate(&mut self, tests: &[usize]) -> Result<()> {
        for (at, subject) in self.bench.correct.iter().enumerate() {
            for round in u64::from(at == 0)..3 {
                let most = if self.runs_alone(subject) { 4 } else { 8 };
                let repeats = |test: usize| {
                    if round == 0 {
                        1
                    } else {
                        self.tests[test].repeats(most)
                    }
                };
                let valid = tests
                    .iter()
                    .filter(|&&test| self.tests[test].invalid.is_none());
                let runs: Vec<usize> = valid
                    .flat_map(|&test| std::iter::repeat_n(test, repeats(test)))
                    .collect();
                if at == 0 && !runs.is_empty() {
                    self.server(subject).restart()?;
                }
                self.try_all(subject, &runs, round << 20)?;
            }
        }
        self.find_unreliable()
    }

    fn try_all(&mut self, subject: &'a Subject<'a>, mut runs: &[usize], seed: u64) -> Result<()> {
        while !runs.is_empty() {
            let full = self.full_budget();
            let budget = Budget {
                time: if self.hangs < HANGS {
                    full.time
                } else {
                    full.time / 10
                },
                ..full
            };
            let batch: Vec<_> = runs.iter().take(256).map(|&test| (test, budget)).collect();
            let (passes, failure) = self.run(subject, &batch, seed + runs.len() as u64, true)?;
            for (&test, pass) in runs.iter().zip(&passes) {
                let Test { cost, reach, .. } = &mut self.tests[test];
                *cost = Budget {
                    steps: cost.steps.max(pass.steps),
                    time: cost.time.max(Duration::from_micros(pass.micros + 1)),
                };
                reach[subject.place.group]
                    .iter_mut()
                    .zip(pass.reach)
                    .for_each(|(all, more)| *all |= more);
            }
            runs = &runs[passes.len()..];
            if let Some(failure) = failure {
                let test = runs[0];
                self.hangs += usize::from(failure.ending == Ending::Time);
                self.reject(test, subject, &failure);
                runs = &runs[runs.iter().take_while(|&&other| other == test).count()..];
            }
        }
        Ok(())
    }

    /// Marks a test that failed on correct code as invalid, with the reason so far.
    pub fn reject(&mut self, test: usize, on: &'a Subject<'a>, failure: &Failure) {
        let is_solution = std::ptr::eq(on, &self.bench.correct[0]);
        let could_be_chance = failure.ending == Ending::Failed;
        let reason = match is_solution {
            true if could_be_chance && self.tests[test].cost.time > Duration::ZERO => {
                Reason::Unreliable
            }
            true => Reason::Fails,
            false => Reason::PinsOneAnswer,
        };
        self.tests[test].invalid = Some(self.invalid(reason, on, self.remarks(failure)));
        if could_be_chance && reason != Reason::Unreliable {
            self.rejected.push((test, on));
        }
    }

    /// Tries the tests that were just rejected again, all together, so that they share new servers.
    pub fn find_unreliable(&mut self) -> Result<()> {
        let budget = Budget {
            time: Duration::from_millis(100),
            ..self.full_budget()
        };
        for seed in 0..RETRIES {
            let mut restarted = HashSet::new();
            for (test, on) in std::mem::take(&mut self.rejected) {
                // One server's processes all have the same addresses.
                if seed % 4 == 3 && restarted.insert(on.place.group) {
                    self.server(on).restart()?;
                }
                match (
                    self.run(on, &[(test, budget)], seed, false)?.1,
                    &mut self.tests[test].invalid,
                ) {
                    (None, Some(invalid)) => invalid.reason = Reason::Unreliable,
                    (Some(failure), _) if failure.ending != Ending::Time => {
                        self.rejected.push((test, on))
                    }
                    _ => {}
                }
            }
        }
        self.rejected.clear();
        Ok(())
    }
}
