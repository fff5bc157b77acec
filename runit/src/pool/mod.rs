//! Runs tests in copies of this program, each of which is reused until a test spoils it.
//!
//! Workers take tickets from one shared pipe, so none is idle while a test is waiting.

mod capture;
mod serve;
mod wire;
mod worker;

use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

pub use serve::serve_if_worker;
pub use worker::{Event, Setup};
use worker::{State, Worker};

use crate::journal::{self, lock};
use crate::outcome::Outcome;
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
    if platform::debugger_attached() {
        for (number, &test) in tests.iter().enumerate() {
            listener(&mut vec![Event::Started(number)]);
            listener(&mut vec![Event::Finished(number, run_here(test))]);
        }
        return Ok(());
    }
    let progress = Mutex::new(Progress {
        finished: vec![false; tests.len()],
        left: tests.len(),
        listener,
    });
    // A worker that is stopped from outside may take a ticket with it, hence further rounds.
    while lock(&progress).left > 0 {
        let tickets = lock(&progress).tickets(tests);
        let workers = workers.min(lock(&progress).left);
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
                    .map(|_| scope.spawn(|| supervise(tests, setup, &queue, &progress)))
                    .collect();
                let own = supervise(tests, setup, &queue, &progress);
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
                tickets.push(wire::ticket(number as u32, test.key));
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

/// Runs one test on a worker that is free, for a caller that does its own scheduling.
pub fn run_one(test: Test, setup: &dyn Fn() -> Setup, echo: fn(&[u8])) -> io::Result<Outcome> {
    static IDLE: Mutex<Vec<(Worker, PipeWriter, Setup)>> = Mutex::new(Vec::new());
    let mut events = Vec::new();
    loop {
        let idle = lock(&IDLE).pop();
        let (mut worker, mut feed, setup) = match idle {
            Some(idle) => idle,
            None if platform::debugger_attached() => return Ok(run_here(test)),
            None => {
                let ((queue, feed), setup) = (io::pipe()?, setup());
                (Worker::start(&setup, queue)?, feed, setup)
            }
        };
        worker.wake();
        // If the worker has died, polling finds that out.
        let _ = feed.write_all(&wire::ticket(0, test.key));
        let mut state = State::Working;
        while state == State::Working {
            state = worker.poll(&setup, &mut events)?;
            for event in events.drain(..) {
                match event {
                    Event::Started(_) => {}
                    Event::Printed(bytes) => echo(&bytes),
                    Event::Finished(_, mut outcome) => {
                        find_input(test, &mut outcome, &setup)?;
                        match state {
                            State::Working => lock(&IDLE).push((worker, feed, setup)),
                            _ => worker.dismiss(),
                        }
                        return Ok(outcome);
                    }
                }
            }
        }
    }
}

/// Sending every input would cost more than most cases do, so a property that crashed is run
/// again, on the same cases, by a worker that sends them.
fn find_input(test: Test, outcome: &mut Outcome, setup: &Setup) -> io::Result<()> {
    if !test.method.is_property || !outcome.crashed() {
        return Ok(());
    }
    let args = setup
        .args
        .iter()
        .cloned()
        .chain([serve::ANNOUNCE.into()])
        .collect();
    let setup = Setup {
        args,
        echo: false,
        ..*setup
    };
    let (queue, mut feed) = io::pipe()?;
    feed.write_all(&wire::ticket(0, test.key))?;
    let (mut worker, mut events, start) =
        (Worker::start(&setup, queue)?, Vec::new(), Instant::now());
    // If no one case is to blame for a timeout, they would each take their time here.
    while setup
        .timeout
        .is_none_or(|limit| start.elapsed() < 3 * limit + Duration::from_secs(5))
    {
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

/// Where a debugger's breakpoints are.
fn run_here(test: Test) -> Outcome {
    journal::run_here(&[test]).remove(0)
}
