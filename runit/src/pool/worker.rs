//! The parent's view of one worker: what it reports, and who is to blame when it stops.

use std::env;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;
use std::time::{Duration, Instant};

use super::capture::{Capture, OUTPUT_LIMIT};
use super::serve::MARK;
use super::wire::{HELLO, Message, Wire};
use crate::options::Options;
use crate::outcome::{Crash, Entry, Outcome};
use crate::platform::{Inbox, Process};

/// How often a silent worker's limits are checked.
const TICK: Duration = Duration::from_millis(20);
/// How long a worker may take to start, or to go from one test to the next.
const PATIENCE: Duration = Duration::from_secs(60);

/// How workers are started and limited.
#[derive(Clone)]
pub struct Setup {
    /// The arguments that lead this program to `serve_if_worker`.
    pub args: Vec<OsString>,
    pub timeout: Option<Duration>,
    /// Whether output is passed on as it comes, rather than kept for the report.
    pub echo: bool,
    pub isolate: bool,
    pub fail_fast: bool,
}

impl Setup {
    pub fn new(options: &Options, args: Vec<OsString>, echo: bool) -> Setup {
        let Options {
            timeout,
            isolate,
            fail_fast,
            ..
        } = *options;
        Setup {
            args,
            timeout,
            echo,
            isolate,
            fail_fast,
        }
    }
}

/// The one stream that reporters read. A test is named by its number in the run.
pub enum Event {
    Started(usize),
    Printed(Vec<u8>),
    Finished(usize, Outcome),
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Working,
    /// It will take no more tickets, but another worker can.
    Spent,
    /// It found that no tickets are left.
    Drained,
}

pub struct Worker {
    process: Process,
    inbox: Inbox,
    unread: Vec<u8>,
    greeted: bool,
    capture: Capture,
    running: Option<(usize, Outcome)>,
    /// When the running test, or else the wait for one, began.
    since: Instant,
    /// The running test's own limit.
    limit: Option<Duration>,
    has_run: bool,
    state: State,
}

impl Worker {
    pub fn start(setup: &Setup, tickets: PipeReader) -> io::Result<Worker> {
        let capture = Capture::new()?;
        let (messages, sender) = io::pipe()?;
        let mut command = Command::new(env::current_exe()?);
        command
            .args(&setup.args)
            .arg(MARK)
            .stdin(tickets)
            .stdout(sender)
            .stderr(capture.file.try_clone()?);
        command.env("RUNIT_SEED", crate::cases::seed().to_string());
        Ok(Worker {
            process: Process::start(command)?,
            inbox: Inbox::new(messages),
            unread: Vec::new(),
            greeted: false,
            capture,
            running: None,
            since: Instant::now(),
            limit: None,
            has_run: false,
            state: State::Working,
        })
    }

    pub fn with_own_queue(setup: &Setup) -> io::Result<(Worker, PipeWriter)> {
        let (queue, feed) = io::pipe()?;
        Ok((Worker::start(setup, queue)?, feed))
    }

    /// Restarts the clock of a worker that was left idle.
    pub fn wake(&mut self) {
        self.since = Instant::now();
    }

    /// Waits a moment, and adds what happened in it to `events`.
    pub fn poll(&mut self, setup: &Setup, events: &mut Vec<Event>) -> io::Result<State> {
        let open = self.inbox.receive(&mut self.unread, TICK)?;
        if self.read_messages(setup, events) {
            self.since = Instant::now();
        } else if open && self.running.is_some() && setup.echo {
            self.echo(self.capture.end(), events);
        }
        if self.state == State::Working {
            let overrun = self.overrun(setup);
            if !open || overrun.is_some() {
                self.blame(overrun, setup, events)?;
            }
        }
        Ok(self.state)
    }

    /// Whether a test started or finished.
    fn read_messages(&mut self, setup: &Setup, events: &mut Vec<Event>) -> bool {
        if !self.greeted {
            let Some(at) = self
                .unread
                .windows(HELLO.len())
                .position(|bytes| bytes == HELLO)
            else {
                self.unread
                    .drain(..self.unread.len().saturating_sub(HELLO.len()));
                return false;
            };
            self.unread.drain(..at + HELLO.len());
            self.greeted = true;
        }
        let mut unread = std::mem::take(&mut self.unread);
        let (mut rest, mut left, before) = (&unread[..], unread.len(), events.len());
        while let Some(message) = Message::take(&mut rest) {
            left = rest.len();
            self.handle(message, setup, events);
        }
        unread.drain(..unread.len() - left);
        self.unread = unread;
        events.len() > before
    }

    fn handle(&mut self, message: Message, setup: &Setup, events: &mut Vec<Event>) {
        match (message, &mut self.running) {
            (Message::Started(number), _) => {
                self.running = Some((number as usize, Outcome::default()));
                (self.has_run, self.limit) = (true, None);
                events.push(Event::Started(number as usize));
            }
            (Message::Entry(entry), Some((_, outcome))) => {
                if let Entry::Case = entry {
                    self.since = Instant::now();
                }
                outcome.record(entry);
            }
            (
                Message::Finished {
                    tally,
                    printed,
                    retires,
                },
                Some((_, outcome)),
            ) => {
                outcome.finish(tally);
                if self.capture.printed(printed) > OUTPUT_LIMIT {
                    outcome.crash(Crash::OutputLimit(OUTPUT_LIMIT));
                }
                self.finish(printed, setup, events);
                if retires {
                    self.state = State::Spent;
                }
            }
            (Message::Limit(limit), _) => self.limit = Some(limit),
            (Message::Drained, _) => self.state = State::Drained,
            // A thread that outlived its test.
            (_, None) => {}
        }
    }

    fn finish(&mut self, end: u64, setup: &Setup, events: &mut Vec<Event>) {
        let Some((number, mut outcome)) = self.running.take() else {
            return;
        };
        if setup.echo {
            self.echo(end, events);
        }
        let output = self.capture.take(end);
        if !setup.echo {
            outcome.output = output;
        } else if !output.is_empty() && !output.ends_with('\n') {
            events.push(Event::Printed(b"\n".to_vec()));
        }
        events.push(Event::Finished(number, outcome));
    }

    fn echo(&mut self, end: u64, events: &mut Vec<Event>) {
        events.extend(
            Some(self.capture.echo(end))
                .filter(|bytes| !bytes.is_empty())
                .map(Event::Printed),
        );
    }

    fn overrun(&self, setup: &Setup) -> Option<Crash> {
        let waited = self.since.elapsed();
        if waited >= TICK && self.capture.printed(self.capture.end()) > OUTPUT_LIMIT {
            return Some(Crash::OutputLimit(OUTPUT_LIMIT));
        }
        let limit = if self.running.is_some() {
            self.limit
                .or(setup.timeout)
                .filter(|limit| !limit.is_zero())?
        } else {
            PATIENCE
        };
        (waited > limit).then_some(Crash::Timeout(limit))
    }

    /// Ends the worker and gives the running test the cause.
    fn blame(
        &mut self,
        overrun: Option<Crash>,
        setup: &Setup,
        events: &mut Vec<Event>,
    ) -> io::Result<()> {
        let ending = self.process.end()?;
        self.state = State::Spent;
        let end = self.capture.end();
        let last_words = self.capture.last_words(end);
        let Some((_, outcome)) = &mut self.running else {
            return match self.has_run {
                true => Ok(()),
                false => Err(io::Error::other(format!(
                    "it ended before its first test ({ending})\n{last_words}"
                ))),
            };
        };
        outcome.time = self.since.elapsed();
        outcome.crash(overrun.unwrap_or(match ending {
            Crash::Abort if last_words.contains("has overflowed its stack") => Crash::StackOverflow,
            Crash::Abort if last_words.contains("memory allocation of") => Crash::OutOfMemory,
            other => other,
        }));
        self.finish(end, setup, events);
        Ok(())
    }

    /// Lets a worker that has said its last word exit by itself, so that it can save coverage data.
    pub fn dismiss(mut self) {
        let start = Instant::now();
        while start.elapsed() < 50 * TICK
            && self.inbox.receive(&mut self.unread, TICK).unwrap_or(false)
        {}
    }
}
