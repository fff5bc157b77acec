//! A test with parameters: many cases, each with a fresh suite, and the simplest that fails.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use runit_gen::{Source, shrink};

use crate::cases::{ANNOUNCES, SKIPS_SHRINKING, digest, seed};
use crate::check::debug_text;
use crate::journal::{self, Journal, lock};
use crate::lifecycle::lifecycle;
use crate::outcome::{Drawn, Entry, Exception, Trial};
use crate::suite::TestSuite;

/// How many cases may be discarded for each that is wanted.
const DISCARDS: u64 = 10;
/// The most bytes of one value that are shown.
const VALUE_LIMIT: usize = 16 << 10;

/// Runs `test` on `cases` inputs that depend only on the run's seed and on `name`.
pub fn property<S: TestSuite>(
    journal: &Journal,
    name: &str,
    cases: u64,
    test: &dyn Fn(&mut S, &mut Source),
) {
    search(journal, name, cases, &|source| {
        lifecycle::<S>(journal, &mut |suite| test(suite, source))
    });
}

fn search(journal: &Journal, name: &str, cases: u64, run: &dyn Fn(&mut Source)) {
    let announces = ANNOUNCES.load(Relaxed);
    let attempt = |source: &mut Source| {
        if announces {
            journal.send(Entry::Case);
            source.log(Box::new(|name, value| {
                journal::with_own(|journal| {
                    journal.send(Entry::Drew(Drawn {
                        name,
                        text: debug_text(value, VALUE_LIMIT),
                    }))
                });
            }));
        }
        journal.quietly(|| run(source))
    };
    // Tests with the same parameters get different cases.
    let first = digest(seed(), name);
    let (mut passed, mut discarded) = (0, 0);
    while passed < cases.max(1) {
        let case = first.wrapping_add(passed + discarded);
        match attempt(&mut Source::new(case)) {
            Trial::Passed => passed += 1,
            Trial::Skipped => return,
            Trial::Discarded if discarded < DISCARDS.saturating_mul(cases.max(100)) => {
                discarded += 1
            }
            Trial::Discarded => {
                return journal.write(Entry::Raised(Exception::Discarded(passed, discarded + 1)));
            }
            failure => {
                let mut fails_alike = |source: &mut Source| {
                    // Each try gets the whole time limit: a slow test must not turn from FAIL to EXN here.
                    journal.send(Entry::Case);
                    attempt(source) == failure
                };
                let simplest = if SKIPS_SHRINKING.load(Relaxed)
                    || std::env::var_os("RUNIT_SHRINK").is_some_and(|value| value == "0")
                {
                    Source::new(case)
                } else {
                    shrink(case, &mut fails_alike)
                };
                return show(journal, simplest, run);
            }
        }
    }
}

/// Runs the failing case once more, this time for the report.
fn show(journal: &Journal, mut source: Source, run: &dyn Fn(&mut Source)) {
    let input = Arc::new(Mutex::new(Vec::new()));
    let drawn = input.clone();
    source.log(Box::new(move |name, value| {
        lock(&drawn).push(Drawn {
            name,
            text: debug_text(value, VALUE_LIMIT),
        })
    }));
    journal.send(Entry::Case);
    if !journal.aloud(|| run(&mut source)) {
        journal.write(Entry::Raised(Exception::Unrepeatable));
    }
    lock(&input)
        .drain(..)
        .for_each(|drawn| journal.write(Entry::Drew(drawn)));
}
