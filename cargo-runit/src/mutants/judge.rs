//! Tries a mutant on the tests that reach it, quickest first.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::mutant::Status;
use crate::matrix::{Attempt, Suite};

/// What starting a test program is taken to cost. Tests that are quicker than this share a start.
const START: Duration = Duration::from_millis(3);

/// What a mutant has met so far.
pub struct Verdict {
    pub status: Status,
    pub killed_by: Vec<usize>,
    member: usize,
    /// The tests that it has yet to meet.
    left: Vec<usize>,
}

impl Verdict {
    pub fn pending(member: usize, tests: Vec<usize>) -> Verdict {
        Verdict {
            status: Status::Survived,
            killed_by: Vec::new(),
            member,
            left: tests,
        }
    }
}

/// Judges mutants that lie near each other, where a test that caught one is likely to catch the next.
pub struct Judge<'a> {
    suite: &'a Suite,
    /// Whether every test that catches a mutant is wanted.
    is_thorough: bool,
    catches: HashMap<usize, u32>,
}

impl<'a> Judge<'a> {
    pub fn new(suite: &'a Suite, is_thorough: bool) -> Self {
        Judge {
            suite,
            is_thorough,
            catches: HashMap::new(),
        }
    }

    /// Leaves the tests that take longer than `patience` for later.
    pub fn judge(&mut self, mut verdict: Verdict, patience: Duration) -> Result<Verdict> {
        let is_slow = |test: &mut usize| self.suite.tests[*test].time > patience;
        let mut tests: Vec<_> = verdict.left.extract_if(.., |test| !is_slow(test)).collect();
        let promise = |test: &usize| {
            (START + self.suite.tests[*test].time) / (1 + 8 * self.catches.get(test).unwrap_or(&0))
        };
        tests.sort_by_key(promise);
        let mut room = START;
        while !tests.is_empty() && (self.is_thorough || verdict.status == Status::Survived) {
            let batch = self.suite.take_batch(&mut tests, room);
            room = room.saturating_mul(4);
            let Attempt {
                failed,
                overran,
                unrun,
            } = self.suite.attempt(&batch, verdict.member)?;
            tests.extend(unrun);
            verdict.status = match (verdict.status, failed.is_empty(), overran) {
                (_, false, _) | (Status::Killed, ..) => Status::Killed,
                (_, _, Some(_)) => Status::Timeout,
                (status, ..) => status,
            };
            verdict.killed_by.extend(failed.into_iter().chain(overran));
        }
        verdict.killed_by.sort_unstable();
        verdict
            .killed_by
            .iter()
            .for_each(|&test| *self.catches.entry(test).or_default() += 1);
        Ok(verdict)
    }
}
