//! The framework as `cargo runit` drives it, from a process that it isolates by itself.

use crate::journal;
use crate::outcome::{Entry, Exception, Place};
use crate::registry::{self, Hook, Method, Suite};
use crate::report::cause;

/// A reason why a test does not pass.
pub struct Problem {
    /// Whether it is a failed check, and so a FAIL rather than an EXN.
    pub is_check: bool,
    /// A file and a line.
    pub place: Option<(String, u32)>,
    /// What happened, and then any values.
    pub lines: Vec<String>,
}

/// Every test. Its position here is its number.
pub fn registered() -> Vec<(&'static Suite, &'static Method)> {
    registry::tests()
        .iter()
        .map(|test| (test.suite, test.method))
        .collect()
}

/// Has properties stop at their first failing case.
pub fn skip_shrinking() {
    crate::cases::SKIPS_SHRINKING.store(true, std::sync::atomic::Ordering::Relaxed);
}

/// Calls `work`, on a thread fit for tests, with a function that runs a test by its number.
pub fn with_runner(report: fn(Problem), work: fn(&dyn Fn(usize))) {
    let tests = registry::tests();
    let sink = move |entry| problem(entry).into_iter().for_each(report);
    let _ = journal::spawn(true, sink, move |journal| {
        work(&|number| {
            let test = tests[number];
            let is_stopped = journal.aloud(|| drop(test.suite.run_hook(Hook::Setup, journal)));
            if !is_stopped {
                test.suite.run_test(test.method, journal);
            }
            test.suite.run_hook(Hook::Teardown, journal);
        })
    })
    .join();
}

fn problem(entry: Entry) -> Option<Problem> {
    let is_check = matches!(entry, Entry::Failed(_));
    let (title, place, details): (_, Option<Place>, _) = match entry {
        Entry::Failed(failure) => (
            "a check failed".to_owned(),
            Some(failure.place),
            failure.explanation,
        ),
        Entry::Raised(exception) => match (cause(&exception), exception) {
            (title, Exception::Panic(_, panic)) => (title, panic.place, vec![panic.message]),
            (title, Exception::Returned(error)) => (title, None, vec![error]),
            (title, _) => (title, None, Vec::new()),
        },
        Entry::Drew(drawn) => (
            format!("with {} = {}", drawn.name, drawn.text),
            None,
            Vec::new(),
        ),
        // The grader knows it by this title.
        Entry::Skipped(reason) => ("skipped".to_owned(), None, vec![reason]),
        Entry::Panicked(_) | Entry::Caught | Entry::Case => return None,
    };
    let place = place.map(|place| (place.file, place.line));
    Some(Problem {
        is_check,
        place,
        lines: [vec![title], details].concat(),
    })
}
