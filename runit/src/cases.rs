//! What decides the cases that properties try in this process.

use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::options::Options;

static SEED: AtomicU64 = AtomicU64::new(0);
static SEEDED: Once = Once::new();
/// Set in a worker that repeats a crashed property, to send each input before it is used.
pub static ANNOUNCES: AtomicBool = AtomicBool::new(false);
/// Set by a grader that wants only the verdict.
pub static SKIPS_SHRINKING: AtomicBool = AtomicBool::new(false);

pub fn set_seed(seed: u64) {
    SEEDED.call_once(|| SEED.store(seed, Relaxed));
}

/// The seed of this run.
pub fn seed() -> u64 {
    if !SEEDED.is_completed() {
        set_seed(Options::from_variables().map_or(0, |options| options.seed));
    }
    SEED.load(Relaxed)
}

/// FNV-1a, which is the same in every release of Rust.
pub fn digest(seed: u64, text: &str) -> u64 {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes()
        .fold(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), add)
}
