//! Finds the tests that do not always pass on correct code.

use std::time::Duration;

use anyhow::Result;

use super::bench::Subject;
use super::results::Reason;
use super::suite::{Suite, Test};
use crate::matrix::{Budget, Ending, Failure};

/// How often a failed test is tried again, to tell one that always fails from one that may.
const RETRIES: u64 = 16;
/// After this many tests have used their whole time, the rest get a tenth of it at first.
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

impl Suite<'_> {
    /// Runs each test on each correct implementation: once to learn its cost, and then as often
    /// as that allows, from new servers, so that a test of addresses or ids shows itself too.
    pub fn validate(&mut self) -> Result<()> {
        let mut hangs = 0;
        for subject in &self.bench.correct {
            for round in 0..3 {
                let most = if self.runs_alone(subject) { 4 } else { 8 };
                let repeats = |test: usize| {
                    if round == 0 {
                        1
                    } else {
                        self.tests[test].repeats(most)
                    }
                };
                let runs: Vec<usize> = self
                    .valid()
                    .flat_map(|test| std::iter::repeat_n(test, repeats(test)))
                    .collect();
                if round > 0 && !runs.is_empty() && std::ptr::eq(subject, &self.bench.correct[0]) {
                    self.server(subject).restart()?;
                }
                self.try_all(subject, &runs, round << 20, &mut hangs)?;
            }
        }
        Ok(())
    }

    fn try_all(
        &mut self,
        subject: &Subject,
        mut runs: &[usize],
        seed: u64,
        hangs: &mut usize,
    ) -> Result<()> {
        while !runs.is_empty() {
            let full = self.full_budget();
            let budget = Budget {
                time: if *hangs < HANGS {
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
                    time: cost.time.max(Duration::from_micros(pass.micros)),
                };
                reach[subject.place.group]
                    .iter_mut()
                    .zip(pass.reach)
                    .for_each(|(all, more)| *all |= more);
            }
            runs = &runs[passes.len()..];
            if let Some(failure) = failure {
                let test = runs[0];
                *hangs += usize::from(failure.ending == Ending::Time);
                self.reject(test, subject, &failure)?;
                runs = &runs[runs.iter().take_while(|&&other| other == test).count()..];
            }
        }
        Ok(())
    }

    /// Marks a test that failed on correct code as invalid, with the reason.
    pub fn reject(&mut self, test: usize, on: &Subject, failure: &Failure) -> Result<()> {
        let is_solution = std::ptr::eq(on, &self.bench.correct[0]);
        let reason = if is_solution {
            Reason::Fails
        } else {
            Reason::PinsOneAnswer
        };
        self.tests[test].invalid = Some(self.invalid(reason, on, self.remarks(failure)));
        if failure.ending == Ending::Failed {
            let has_passed = is_solution && self.tests[test].cost.time > Duration::ZERO;
            if has_passed || self.ever_passes(test, on)? {
                self.tests[test].invalid =
                    Some(self.invalid(Reason::Unreliable, on, self.remarks(failure)));
            }
        }
        Ok(())
    }

    fn ever_passes(&mut self, test: usize, on: &Subject) -> Result<bool> {
        let budget = Budget {
            time: Duration::from_millis(100),
            ..self.full_budget()
        };
        for seed in 0..RETRIES {
            match self.run(on, &[(test, budget)], seed, false)?.1 {
                None => return Ok(true),
                Some(failure) if failure.ending == Ending::Time => break,
                Some(_) => {}
            }
        }
        Ok(false)
    }
}
