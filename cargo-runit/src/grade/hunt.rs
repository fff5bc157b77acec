//! Looks for a valid test that fails on each bug. What it finds is only a claim until confirmed.

use std::collections::HashSet;

use anyhow::Result;

use super::bench::Subject;
use super::confirm::{Claim, Standard};
use super::results::Reason;
use super::suite::Suite;
use crate::cache::Key;
use crate::matrix::{Budget, Ending, reaches};

#[derive(Clone, Copy)]
pub struct Catch {
    pub test: usize,
    /// Whether it failed on every run.
    pub always: bool,
}

/// The search for one bug.
struct Lead {
    /// The runs not yet made, as tests, cheapest first.
    untried: Vec<usize>,
    /// Tests that failed on it, but not on every run.
    doubtful: Vec<usize>,
}

impl Suite<'_> {
    /// Fills in a confirmed catch for each bug that has one. It holds those so far if time runs out.
    pub fn hunt(&mut self, catches: &mut [Option<Catch>]) -> Result<()> {
        let bugs = &self.bench.buggy;
        let mut leads: Vec<Lead> = bugs
            .iter()
            .map(|bug| Lead {
                untried: self.runs_for(bug),
                doubtful: Vec::new(),
            })
            .collect();
        // Tests that make several claims share their runs on correct code.
        let mut favourites = HashSet::new();
        let mut has_misled = false;
        loop {
            let mut claims = Vec::new();
            for (bug, lead) in leads
                .iter_mut()
                .enumerate()
                .filter(|&(bug, _)| catches[bug].is_none())
            {
                if let Some(test) =
                    self.first_failure(&bugs[bug], &mut lead.untried, &favourites)?
                {
                    favourites.insert(test);
                    claims.push(Claim { bug, test });
                }
            }
            let is_unreliable = |test: &super::suite::Test| {
                test.invalid
                    .as_ref()
                    .is_some_and(|invalid| invalid.reason == Reason::Unreliable)
            };
            let mut standard = if has_misled || self.tests.iter().any(is_unreliable) {
                Standard::STRICT
            } else {
                Standard::USUAL
            };
            if claims.is_empty() {
                standard = Standard::SOMETIMES;
                let open = leads
                    .iter_mut()
                    .enumerate()
                    .filter(|&(bug, _)| catches[bug].is_none());
                claims.extend(open.filter_map(|(bug, lead)| {
                    lead.doubtful
                        .retain(|&test| self.tests[test].invalid.is_none());
                    Some(Claim {
                        bug,
                        test: lead.doubtful.pop()?,
                    })
                }));
            }
            if claims.is_empty() {
                return Ok(());
            }
            let failures = self.confirm(&claims, standard)?;
            for (Claim { bug, test }, failures) in claims.into_iter().zip(failures) {
                if failures >= standard.needed {
                    catches[bug] = Some(Catch {
                        test,
                        always: failures == standard.seeds,
                    });
                    continue;
                }
                has_misled = true;
                if failures > 0 && standard != Standard::SOMETIMES {
                    leads[bug].doubtful.insert(0, test);
                }
            }
            // A test may have just shown itself to be invalid.
            for catch in catches.iter_mut() {
                catch.take_if(|catch| self.tests[catch.test].invalid.is_some());
            }
        }
    }

    /// Each test that can notice the bug, and then the cheap ones again under other hash orders.
    fn runs_for(&self, bug: &Subject) -> Vec<usize> {
        let place = &bug.place;
        let has_reference = self
            .bench
            .correct
            .iter()
            .any(|subject| (subject.place.group, subject.place.member) == (place.group, 0));
        let can_notice = |&test: &usize| {
            let test = &self.tests[test];
            test.numbers[place.group].is_some()
                && (!has_reference || reaches(&test.reach[place.group], &place.switches))
        };
        let mut tests: Vec<usize> = self.valid().filter(can_notice).collect();
        tests.sort_by_key(|&test| (self.tests[test].is_slow(), self.tests[test].cost.steps));
        let most = if self.runs_alone(bug) { 3 } else { 6 };
        let again = tests
            .iter()
            .flat_map(|&test| std::iter::repeat_n(test, self.tests[test].repeats(most)));
        tests.iter().copied().chain(again).collect()
    }

    fn first_failure(
        &mut self,
        bug: &Subject,
        untried: &mut Vec<usize>,
        favourites: &HashSet<usize>,
    ) -> Result<Option<usize>> {
        untried.retain(|&test| self.tests[test].invalid.is_none());
        let mut seen = HashSet::new();
        untried.sort_by_cached_key(|&test| {
            !(favourites.contains(&test) && self.tests[test].repeats(1) > 0 && seen.insert(test))
        });
        let ample = |suite: &Self, test: usize| {
            let steps = suite.tests[test]
                .cost
                .steps
                .saturating_mul(1000)
                .saturating_add(50_000);
            (
                test,
                Budget {
                    steps,
                    ..suite.full_budget()
                },
            )
        };
        loop {
            let runs: Vec<_> = untried.iter().map(|&test| ample(self, test)).collect();
            let (passes, failure) = self.run(bug, &runs, runs.len() as u64, false)?;
            untried.drain(..passes.len());
            let Some(failure) = failure else {
                return Ok(None);
            };
            let test = untried[0];
            untried.retain(|&other| other != test);
            if failure.ending != Ending::Steps
                || self.fails_given_time(bug, test, runs.len() as u64)?
            {
                return Ok(Some(test));
            }
        }
    }

    /// A bug may be far slower than correct code and yet end, so a spent budget of steps counts
    /// only for one that has been seen to run on for the whole timeout. That is kept for the class.
    fn fails_given_time(&mut self, bug: &Subject, test: usize, seed: u64) -> Result<bool> {
        let (cache, is_endless) = (
            &self.bench.cache,
            Key::of((&self.bench.key, "endless", &bug.variant.name)),
        );
        if cache.has(&is_endless) {
            return Ok(true);
        }
        let ending = self
            .run(bug, &[(test, self.full_budget())], seed, false)?
            .1
            .map(|failure| failure.ending);
        if matches!(
            ending,
            Some(Ending::Time | Ending::Memory | Ending::StackOverflow)
        ) {
            cache.value(&is_endless, || Ok(()))?;
        }
        Ok(ending.is_some())
    }
}
