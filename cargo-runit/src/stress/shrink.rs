//! Looks for a smaller input with the same verdict.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::cut;
use super::judge::{Failure, Judge, Outcome, Problem, Verdict};
use crate::parallel;

/// The shortest that these seeds give. `best` is good even if this is interrupted.
pub fn among_seeds(
    problem: &Problem,
    best: &mut Failure,
    seeds: Range<u64>,
    jobs: usize,
    deadline: Instant,
) -> Result<()> {
    let verdict = best.verdict;
    // Side by side, cases could overrun for lack of a core.
    let jobs = if verdict == Verdict::TimeLimit {
        1
    } else {
        jobs
    };
    let shared = Mutex::new((best, seeds));
    let state = || shared.lock().expect("comparing does not panic");
    let improves = |best: &Failure, size, seed| (size, Some(seed)) < (best.input.len(), best.seed);
    let work = |judge: &mut Judge| {
        while let Some(seed) = { state().1.next() }
            && Instant::now() < deadline
        {
            if let Ok(input) = judge.generate(seed)?
                && { improves(state().0, input.len(), seed) }
                && let Outcome::Failed(failure) = judge.judge(input, Some(seed))?
                && failure.verdict == verdict
                && let (best, _) = &mut *state()
                && improves(best, failure.input.len(), seed)
            {
                **best = failure;
            }
        }
        Ok(())
    };
    parallel::map(jobs, 0..jobs, |_| problem.with_judge(work))
        .into_iter()
        .collect()
}

/// Cuts the input for as long as the validator accepts it and the solution fails alike.
pub fn by_cutting(problem: &Problem, best: &mut Failure, deadline: Instant) -> Result<()> {
    problem.with_judge(|judge| {
        cut::reduce(&best.input.clone(), deadline, |input| {
            match judge.judge(input, None)? {
                Outcome::Failed(failure) if failure.verdict == best.verdict => {
                    *best = failure;
                    Ok(true)
                }
                _ => Ok(false),
            }
        })
    })
}
