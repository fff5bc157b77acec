//! Runs tests in copies of this program, each of which is reused until a test spoils it.
//!
//! Workers take tickets from one shared pipe, so none is idle while a test is waiting.

mod capture;
mod input;
mod lanes;
mod serve;
mod session;
mod wire;
mod worker;

use std::io::{self, PipeReader, Write};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use input::find_input;
pub use serve::serve_if_worker;
pub use session::Session;
pub use worker::{Event, Setup};
use worker::{State, Worker};

use crate::journal::lock;
use crate::platform;
use crate::registry::Test;

/// The pause between readings. Waking for every message would cost more than a small test does.
const NAP: Duration = Duration::from_micros(800);

/// Takes what has happened since it was last called.
type Listener<'a> = &'a mut (dyn FnMut(&mut Vec<Event>) + Send);

/// Runs every test, on at most `workers` at a time.
pub fn run_all(
    tests: &[Test],
    workers: usize,
    setup: &Setup,
    listener: Listener,
) -> io::Result<()> {
    let debugged = platform::debugger_attached();
    let one_by_one = setup.isolate || setup.fail_fast || debugged;
    let (mut apart, mut finished) = (Vec::new(), vec![false; tests.len()]);
    for (number, test) in tests.iter().enumerate() {
        if one_by_one || test.lane.is_some() {
            apart.push(number);
            finished[number] = true;
        }
    }
    let progress = Mutex::new(Progress {
        finished,
        left: tests.len() - apart.len(),
        listener,
    });
    share(tests, workers, setup, &progress)?;
    let report = |event| (lock(&progress).listener)(&mut vec![event]);
    lanes::run(
        tests,
        &apart,
        if debugged { 1 } else { workers },
        setup,
        &report,
    )
}

/// Runs the tests that are left, from one queue.
fn share(
    tests: &[Test],
    workers: usize,
    setup: &Setup,
    progress: &Mutex<Progress>,
) -> io::Result<()> {
    // A worker that is stopped from outside may take a ticket with it, hence further rounds.
    while lock(progress).left > 0 {
        let tickets = lock(progress).tickets(tests);
        let workers = workers.min(lock(progress).left);
        let (queue, mut feed) = io::pipe()?;
        thread::scope(|scope| {
            // A write of this size is never split, so no worker reads half a ticket.
            scope.spawn(move || {
                tickets
                    .chunks(40)
                    .try_for_each(|some| feed.write_all(some.as_flattened()))
            });
            let result = thread::scope(|scope| {
                let others: Vec<_> = (1..workers)
                    .map(|_| scope.spawn(|| supervise(tests, setup, &queue, progress)))
                    .collect();
                let own = supervise(tests, setup, &queue, progress);
                others
                    .into_iter()
                    .try_for_each(|other| other.join().expect("supervising does not panic"))
                    .and(own)
            });
            drop(queue);
            result
        })?;
    }
    Ok(())
}

struct Progress<'a> {
    finished: Vec<bool>,
    left: usize,
    listener: Listener<'a>,
}

impl Progress<'_> {
    fn tickets(&self, tests: &[Test]) -> Vec<wire::Ticket> {
        let mut tickets = Vec::with_capacity(self.left);
        for (number, test) in tests.iter().enumerate() {
            if !self.finished[number] {
                tickets.push(wire::ticket(wire::Step::Test(number as u32), test.key));
            }
        }
        tickets
    }

    fn report(&mut self, events: &mut Vec<Event>) {
        for event in &*events {
            if let Event::Finished(number, _) = event {
                self.finished[*number] = true;
                self.left -= 1;
            }
        }
        (self.listener)(events);
    }
}

/// Keeps one worker going until the tickets run out.
fn supervise(
    tests: &[Test],
    setup: &Setup,
    queue: &PipeReader,
    progress: &Mutex<Progress>,
) -> io::Result<()> {
    let mut events = Vec::new();
    loop {
        let mut worker = Worker::start(setup, queue.try_clone()?)?;
        let state = loop {
            let state = worker.poll(setup, &mut events)?;
            // A crash is always a worker's last event.
            if let Some(Event::Finished(number, outcome)) = events.last_mut() {
                find_input(tests[*number], outcome, setup)?;
            }
            lock(progress).report(&mut events);
            events.clear();
            if state != State::Working {
                break state;
            }
            thread::sleep(NAP);
        };
        worker.dismiss();
        if state == State::Drained || lock(progress).left == 0 {
            return Ok(());
        }
    }
}
