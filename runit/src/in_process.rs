//! Runs tests with no worker: for `TestSuite::run`, and under a debugger.

use std::sync::{Arc, Mutex};

use crate::journal::{Journal, lock, spawn};
use crate::outcome::Outcome;
use crate::registry::{Hook, Test};

/// Runs tests of one suite in this process, in order.
pub fn run(tests: &[Test]) -> Vec<Outcome> {
    let tests = tests.to_vec();
    let current = Arc::new(Mutex::new(Outcome::default()));
    let written = current.clone();
    let work = move |journal: &Journal| {
        let outcome = |tally| {
            let mut outcome = std::mem::take(&mut *lock(&current));
            outcome.finish(tally);
            outcome
        };
        let Some(&first) = tests.first() else {
            return Vec::new();
        };
        let opening = outcome(first.suite.run_hook(Hook::Setup, journal));
        let run = |test: &Test| {
            if opening.lets_tests_run() {
                outcome(test.suite.run_test(test.method, journal))
            } else {
                opening.clone()
            }
        };
        let mut outcomes: Vec<_> = tests.iter().map(run).collect();
        outcomes[tests.len() - 1].absorb(outcome(first.suite.run_hook(Hook::Teardown, journal)));
        outcomes
    };
    spawn(false, move |entry| lock(&written).record(entry), work)
        .join()
        .expect("tests' panics are caught")
}
