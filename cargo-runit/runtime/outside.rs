//! What merged code calls under an ordinary test program: the same switch and count of steps as in
//! `probe.rs`, but set from the environment, and reporting to a file that all its processes share.

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{env, process};

struct Setting {
    member: u64,
    budget: u64,
    /// Empty unless the sites that are reached are wanted.
    reached: Vec<AtomicBool>,
}

static STEPS: AtomicU64 = AtomicU64::new(0);
static SETTING: LazyLock<Setting> = LazyLock::new(|| {
    let number = |name| env::var(name).ok()?.parse::<u64>().ok();
    Setting {
        member: number("RUNIT_MEMBER").unwrap_or(0),
        budget: number("RUNIT_STEPS").unwrap_or(u64::MAX),
        reached: (0..number("RUNIT_SITES").unwrap_or(0))
            .map(|_| AtomicBool::new(false))
            .collect(),
    }
});

/// Moved into a closure to make it `FnOnce`, so that it can return what it borrows.
pub struct Once;

/// At once, since a process may end in any way.
#[cold]
fn log(what: &str, number: u64) {
    if let Some(Ok(mut file)) =
        env::var_os("RUNIT_LOG").map(|path| File::options().append(true).open(path))
    {
        let _ = file.write_all(format!("{what} {number}\n").as_bytes());
    }
}

/// Notes that a site was reached, and tells which implementation is on.
#[inline(never)]
pub fn enter(site: usize) -> u64 {
    if SETTING
        .reached
        .get(site)
        .is_some_and(|reached| !reached.load(Relaxed) && !reached.swap(true, Relaxed))
    {
        log("site", site as u64);
    }
    SETTING.member
}

/// Counts a call or a turn of a loop. A spent budget ends the process: a panic could be caught.
#[inline(never)]
pub fn step() {
    // Threads may lose a count, which costs less than agreeing on it.
    let steps = STEPS.load(Relaxed) + 1;
    STEPS.store(steps, Relaxed);
    if steps > SETTING.budget {
        log("spent", steps);
        process::exit(1);
    }
    if steps >= 1024 && steps.is_power_of_two() && !SETTING.reached.is_empty() {
        log("steps", steps);
    }
}
