//! Finds the input on which a property crashed.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::serve::ANNOUNCE;
use super::wire::{self, Step};
use super::worker::{Event, Setup, Worker};
use crate::outcome::Outcome;
use crate::registry::Test;

/// Sending every input would cost more than most cases do, so a property that crashed is run
/// again, on the same cases, by a worker that sends them.
pub fn find_input(test: Test, outcome: &mut Outcome, setup: &Setup) -> io::Result<()> {
    // A suite that is open cannot be opened a second time.
    if !test.method.is_property || !outcome.crashed() || test.has_hooks() {
        return Ok(());
    }
    let args = setup
        .args
        .iter()
        .cloned()
        .chain([ANNOUNCE.into()])
        .collect();
    let setup = Setup {
        args,
        echo: false,
        ..*setup
    };
    let ((mut worker, mut feed), mut events, begun) =
        (Worker::with_own_queue(&setup)?, Vec::new(), Instant::now());
    feed.write_all(&wire::ticket(Step::Test(0), test.key))?;
    // If no one case is to blame for a timeout, they would each take their time here.
    let limit = test
        .method
        .timeout
        .or(setup.timeout)
        .filter(|limit| !limit.is_zero());
    while limit.is_none_or(|limit| begun.elapsed() < 3 * limit + Duration::from_secs(5)) {
        worker.poll(&setup, &mut events)?;
        if let Some(Event::Finished(_, again)) = events.pop() {
            outcome.input = if again.crashed() {
                again.input
            } else {
                Vec::new()
            };
            break;
        }
    }
    Ok(())
}
