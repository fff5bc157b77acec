//! Finds a failure and shrinks it, counting the runs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runit::Source;

/// The simplest failure found from this seed within 1,000 cases, and how many runs came after the
/// first failure. A discarded case does not count.
pub fn shrunk(seed: u64, failure: fn(&mut Source) -> Option<String>) -> Option<(String, usize)> {
    let run = |source: &mut Source| catch_unwind(AssertUnwindSafe(|| failure(source))).ok();
    let cases = (seed << 32..)
        .take(11_000)
        .filter_map(|case| Some((case, run(&mut Source::new(case))?)));
    let (case, _) = cases.take(1000).find(|(_, failure)| failure.is_some())?;
    let mut runs = 1;
    let mut simplest = runit_gen::shrink(case, &mut |source| {
        runs += 1;
        run(source).flatten().is_some()
    });
    Some((failure(&mut simplest)?, runs))
}
