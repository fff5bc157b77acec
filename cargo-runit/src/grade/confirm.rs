//! Tells a test that notices a bug from one that fails by chance or by trickery.
//!
//! Under each of a fixed list of hash seeds, the test runs once on the bug and three times on
//! correct code. All these runs are shuffled together, each in a fresh process that differs only
//! in a switch which the test cannot read. A test that fails with probability p then gets a seed
//! right with probability p(1-p)^3, which is at most 0.106.

use std::time::Duration;

use anyhow::Result;
use indexmap::IndexMap;

use super::bench::Subject;
use super::suite::Suite;
use crate::matrix::{Budget, Ending};

const CONTROLS: usize = 3;

/// That a test fails on a bug.
#[derive(Clone, Copy)]
pub struct Claim {
    pub bug: usize,
    pub test: usize,
}

/// Under how many seeds a claim is tried, and under how many the test must fail on the bug.
#[derive(Clone, Copy, PartialEq)]
pub struct Standard {
    pub seeds: u64,
    pub needed: u64,
}

impl Standard {
    /// Chance meets it once in 70,000 claims at most.
    pub const USUAL: Standard = Standard {
        seeds: 5,
        needed: 5,
    };
    /// For a suite that has shown signs of chance: once in 10^11.
    pub const STRICT: Standard = Standard {
        seeds: 12,
        needed: 12,
    };
    /// For a bug that shows under only some hash orders: once in 10^8.
    pub const SOMETIMES: Standard = Standard {
        seeds: 64,
        needed: 14,
    };
}

struct Trial<'a> {
    test: usize,
    on: &'a Subject<'a>,
    seed: u64,
    /// None for a run on correct code.
    claim: Option<usize>,
    /// Where the bug and its controls are different programs, no two runs may share a server,
    /// or its addresses and ids would tell them apart.
    fresh_server: bool,
}

impl<'a> Suite<'a> {
    /// Under how many seeds each claim held. A test that fails on correct code becomes invalid.
    pub fn confirm(&mut self, claims: &[Claim], standard: Standard) -> Result<Vec<u64>> {
        let mut trials = self.trials(claims, standard);
        // Truly random, since an honest test does not care and another must not know.
        fastrand::shuffle(&mut trials);
        let mut failures = vec![0; claims.len()];
        for Trial {
            test,
            on,
            seed,
            claim,
            fresh_server,
        } in trials
        {
            if self.tests[test].invalid.is_some() {
                continue;
            }
            if fresh_server {
                self.server(on).restart()?;
            }
            // The search has shown a real failure, so an endless loop need not be waited for again.
            let (cost, full) = (self.tests[test].cost, self.full_budget());
            let time = full.time.min(cost.time * 20 + Duration::from_millis(300));
            let tight = Budget {
                steps: cost.steps.saturating_mul(10).saturating_add(2000),
                time,
            };
            let Some(failure) = self.run(on, &[(test, tight)], seed, claim.is_none())?.1 else {
                continue;
            };
            match (claim, failure.ending) {
                (Some(claim), _) => failures[claim] += 1,
                // Correct code overran, so the budget was too tight to prove anything.
                (None, Ending::Steps) => {
                    return self.widen(
                        test,
                        Budget {
                            steps: tight.steps,
                            ..cost
                        },
                        claims,
                        standard,
                    );
                }
                (None, Ending::Time) if time < full.time => {
                    return self.widen(test, Budget { time, ..cost }, claims, standard);
                }
                (None, _) => self.reject(test, on, &failure),
            }
        }
        self.find_unreliable()?;
        let if_valid = |(claim, failures): (&Claim, u64)| {
            if self.tests[claim.test].invalid.is_none() {
                failures
            } else {
                0
            }
        };
        Ok(claims.iter().zip(failures).map(if_valid).collect())
    }

    fn widen(
        &mut self,
        test: usize,
        cost: Budget,
        claims: &[Claim],
        standard: Standard,
    ) -> Result<Vec<u64>> {
        self.tests[test].cost = cost;
        self.confirm(claims, standard)
    }

    fn trials(&self, claims: &[Claim], standard: Standard) -> Vec<Trial<'a>> {
        let bench = self.bench;
        let mut by_test: IndexMap<_, Vec<usize>> = IndexMap::new();
        for (at, claim) in claims.iter().enumerate() {
            by_test
                .entry((claim.test, bench.buggy[claim.bug].place.group))
                .or_default()
                .push(at);
        }
        let mut trials = Vec::new();
        for ((test, group), own) in by_test {
            let beside: Vec<_> = bench
                .correct
                .iter()
                .filter(|subject| subject.place.group == group)
                .collect();
            let fresh_server = beside.is_empty();
            let mut controls = if fresh_server {
                vec![&bench.correct[0]]
            } else {
                beside
            }
            .into_iter()
            .cycle();
            for seed in 0..standard.seeds {
                let on_bugs = own
                    .iter()
                    .map(|&at| (&bench.buggy[claims[at].bug], Some(at)));
                let on_correct = controls
                    .by_ref()
                    .take(CONTROLS)
                    .map(|subject| (subject, None));
                trials.extend(on_bugs.chain(on_correct).map(|(on, claim)| Trial {
                    test,
                    on,
                    seed,
                    claim,
                    fresh_server,
                }));
            }
        }
        trials
    }
}
