//! Keeps a search away from inputs that end the process.
//!
//! A crash, or a hang in untraced code, ends it. The command then starts it again, first to learn
//! which input did that, and then with that input among those to avoid.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{process, thread};

use runit_gen::evolve::Watcher;

/// How long one call may take, and how much longer for each step that it is allowed, up to a limit.
const PATIENCE: [Duration; 3] = [
    Duration::from_secs(2),
    Duration::from_nanos(200),
    Duration::from_secs(15),
];
/// The exit code after that. The command knows it.
const STUCK: i32 = 97;

static CALLS: AtomicU64 = AtomicU64::new(0);
static STEPS: AtomicU64 = AtomicU64::new(0);
static PROGRESS: [AtomicU64; 3] = [const { AtomicU64::new(0) }; 3];

pub struct Guard {
    pub crashes: Vec<Vec<i128>>,
    /// For each choice, how large it may be.
    bounds: Vec<u128>,
    /// Gets each input before it is used.
    latest: Option<File>,
}

impl Guard {
    pub fn start(folder: &Path, is_careful: bool) -> io::Result<Guard> {
        let crashes = fs::read_to_string(folder.join("crashes"))?;
        let crashes: Vec<Vec<i128>> = crashes
            .lines()
            .map(|line| line.split(' ').flat_map(str::parse).collect())
            .collect();
        let latest = is_careful.then(|| File::create(folder.join("latest")));
        let guard = Guard {
            bounds: bounds(&crashes),
            crashes,
            latest: latest.transpose()?,
        };
        let progress = folder.join("progress");
        thread::spawn(move || watch(progress));
        Ok(guard)
    }
}

/// A size is the usual cause, and there are too many sizes to avoid one by one. So from the
/// second crash on, the largest number in each is held well below what it was.
fn bounds(crashes: &[Vec<i128>]) -> Vec<u128> {
    let mut bounds = vec![u128::MAX; crashes.iter().map(Vec::len).max().unwrap_or(0)];
    for choices in crashes.iter().skip(1) {
        let largest = choices
            .iter()
            .map(|value| value.unsigned_abs())
            .enumerate()
            .max_by_key(|&(_, size)| size);
        if let Some((at, size)) = largest.filter(|&(_, size)| size > 1000) {
            bounds[at] = bounds[at].min((size / 16).min(size.isqrt() * 100).max(1000));
        }
    }
    bounds
}

fn watch(progress: PathBuf) {
    let pause = Duration::from_millis(100);
    let (mut calls, mut waited) = (0, Duration::ZERO);
    let [least, for_a_step, most] = PATIENCE;
    while waited < most.min(least + for_a_step.mul_f64(STEPS.load(Relaxed) as f64)) {
        thread::sleep(pause);
        let [executions, covered, total] = PROGRESS.each_ref().map(|count| count.load(Relaxed));
        let _ = fs::write(
            &progress,
            format!("{executions} executions, {covered} of {total} branches"),
        );
        let before = std::mem::replace(&mut calls, CALLS.load(Relaxed));
        waited = if calls == before {
            waited + pause
        } else {
            Duration::ZERO
        };
    }
    process::exit(STUCK);
}

impl Watcher for Guard {
    fn allows(&self, choices: &mut dyn Iterator<Item = i128>, steps: u64) -> bool {
        STEPS.store(steps, Relaxed);
        CALLS.fetch_add(1, Relaxed);
        let Some(mut latest) = self.latest.as_ref() else {
            return true;
        };
        let choices: Vec<_> = choices.collect();
        let is_small = choices
            .iter()
            .zip(&self.bounds)
            .all(|(value, &bound)| value.unsigned_abs() <= bound);
        let line: String = choices
            .iter()
            .map(|value| format!("{value} "))
            .chain(["\n".into()])
            .collect();
        is_small
            && !self.crashes.contains(&choices)
            && latest
                .rewind()
                .and_then(|()| latest.write_all(line.as_bytes()))
                .is_ok()
    }

    fn progress(&self, executions: u64, covered: usize, total: usize) {
        PROGRESS
            .iter()
            .zip([executions, covered as u64, total as u64])
            .for_each(|(count, now)| count.store(now, Relaxed));
    }
}
