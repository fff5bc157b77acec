//! What a merged library calls: the switch, and the count of steps.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform;
use crate::protocol::{Reach, exit, reach_bit};

static MEMBER: AtomicU64 = AtomicU64::new(0);
static STEPS: AtomicU64 = AtomicU64::new(0);
static BUDGET: AtomicU64 = AtomicU64::new(u64::MAX);
static REACH: [AtomicU64; 4] = [const { AtomicU64::new(0) }; 4];

/// Moved into a closure to make it `FnOnce`, so that it can return what it borrows.
pub struct Once;

/// Notes that a switch was reached, and tells which implementation is on.
#[inline(never)]
pub fn enter(site: usize) -> u64 {
    let (word, bit) = reach_bit(site);
    REACH[word].fetch_or(bit, Relaxed);
    MEMBER.load(Relaxed)
}

/// Counts a call or a turn of a loop. A spent budget ends the process: a panic could be caught.
#[inline(never)]
pub fn step() {
    if STEPS.fetch_add(1, Relaxed) >= BUDGET.load(Relaxed) {
        platform::quit(exit::STEPS);
    }
}

/// The steps that `test` takes on an implementation, and the switches that it reaches.
pub fn measure(member: u64, budget: u64, test: impl FnOnce()) -> (u64, Reach) {
    MEMBER.store(member, Relaxed);
    BUDGET.store(budget, Relaxed);
    test();
    (
        STEPS.swap(0, Relaxed),
        REACH.each_ref().map(|word| word.swap(0, Relaxed)),
    )
}
