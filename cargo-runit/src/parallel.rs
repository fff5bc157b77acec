//! Does a list of jobs on several threads.

use std::sync::Mutex;
use std::thread;

/// Parsing recurses once for each level of brackets in a file.
const STACK_SIZE: usize = 64 << 20;

/// Starts the jobs in order, and returns their results in the same order.
pub fn map<T: Send, R: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(jobs.into_iter().enumerate().collect::<Vec<_>>().into_iter());
    let next = || queue.lock().expect("taking a job does not panic").next();
    let drain = || {
        std::iter::from_fn(next)
            .map(|(at, job)| (at, work(job)))
            .collect::<Vec<_>>()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let start = |_| {
            thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, drain)
                .expect("a thread starts")
        };
        let workers: Vec<_> = (0..threads).map(start).collect();
        workers
            .into_iter()
            .flat_map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
