//! Runs tests on implementations, in fresh processes, and returns what happened.
//!
//! `server` launches a submission, from which the choice of implementation is hidden. `suite` launches
//! ordinary test programs, for which it is set from outside.

mod baseline;
mod program;
#[path = "../../runtime/protocol.rs"]
mod protocol;
mod record;
mod server;
mod suite;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
pub use program::Kind;
use protocol::{Job, Run, exit, reach_bit};
pub use protocol::{Listed, Note, Pass, Reach};
pub use record::Record;
pub use server::Server;
pub use suite::{Attempt, Suite};

/// The most runs in one process, which bounds what is sent again after a failure.
const BATCH: usize = 256;

/// The error for a submission whose tests have used all its time.
#[derive(Debug, thiserror::Error)]
#[error("the tests used up all the time that one submission may take")]
pub struct OutOfTime;

/// What one run may spend.
#[derive(Clone, Copy)]
pub struct Budget {
    pub steps: u64,
    pub time: Duration,
}

/// Where and how tests are run.
#[derive(Clone, Copy)]
pub struct Setting {
    pub member: usize,
    /// Decides the order of hash maps.
    pub seed: u64,
    /// Whether each run needs a process of its own.
    pub alone: bool,
    /// Whether a failure comes with notes.
    pub explain: bool,
    /// Whether a skip passes. On a bug it must, or it would be a catch; elsewhere it must earn nothing.
    pub may_skip: bool,
}

#[derive(Clone)]
pub struct Failure {
    pub ending: Ending,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// A failed check, a panic or a returned error.
    Failed,
    Steps,
    Time,
    Memory,
    Disk,
    StackOverflow,
    Abort,
    Exit(i32),
    Signal(i32),
}

impl Ending {
    fn of(status: ExitStatus) -> Ending {
        match (status.code(), status.signal().unwrap_or(0)) {
            (Some(exit::FAILED), _) => Ending::Failed,
            (Some(exit::STEPS), _) => Ending::Steps,
            (Some(exit::TIME), _) => Ending::Time,
            (Some(exit::MEMORY), _) => Ending::Memory,
            (Some(exit::ABORT), _) => Ending::Abort,
            (Some(code), _) => Ending::Exit(code),
            // Safe code has no other way to such a fault.
            (None, libc::SIGSEGV | libc::SIGBUS) => Ending::StackOverflow,
            (None, libc::SIGXFSZ) => Ending::Disk,
            (None, signal) => Ending::Signal(signal),
        }
    }
}

/// Whether a run passed through any of these switches.
pub fn reaches(reach: &Reach, switches: &[usize]) -> bool {
    switches
        .iter()
        .map(|&site| reach_bit(site))
        .any(|(word, bit)| reach[word] & bit != 0)
}

impl Server<'_> {
    /// Runs tests, given by number, up to the first that does not pass.
    pub fn until_failure(
        &mut self,
        setting: Setting,
        tests: &[(u64, Budget)],
    ) -> Result<(Vec<Pass>, Option<Failure>)> {
        let mut passes = Vec::new();
        for (at, batch) in (0..).zip(tests.chunks(if setting.alone { 1 } else { BATCH })) {
            let runs = batch.iter().map(|&(number, budget)| Run {
                number,
                steps: budget.steps,
                micros: budget.time.as_micros() as u64,
            });
            let job = Job {
                member: setting.member as u64,
                seed: setting.seed + at,
                explain: setting.explain,
                may_skip: setting.may_skip,
                runs: runs.collect(),
                micros: self.time_left().as_micros() as u64,
            };
            let (more, failure) = self.ask(&job)?;
            passes.extend(more);
            if failure.is_some() {
                return Ok((passes, failure));
            }
        }
        Ok((passes, None))
    }
}
