//! Hands tests to a worker one at a time, and opens and closes their suite around them.

use std::io::{self, PipeWriter, Write};

use super::input::find_input;
use super::wire::{self, Step};
use super::worker::{Event, Setup, State, Worker};
use crate::outcome::Outcome;
use crate::registry::{Hook, Test};
use crate::{in_process, platform};

/// Takes what a test prints, if that is passed on as it comes.
pub type Echo<'a> = &'a mut dyn FnMut(Vec<u8>);

pub struct Session {
    setup: Setup,
    worker: Option<(Worker, PipeWriter)>,
    /// A test of the suite that is open, and how opening it went.
    opened: Option<(Test, Outcome)>,
}

impl Session {
    pub fn new(setup: Setup) -> Session {
        Session {
            setup,
            worker: None,
            opened: None,
        }
    }

    pub fn run(&mut self, test: Test, echo: Echo) -> io::Result<Outcome> {
        if self.worker.is_none() && platform::debugger_attached() {
            // Where the breakpoints are.
            return Ok(in_process::run(&[test]).remove(0));
        }
        if test.has_hooks() && self.opened.is_none() {
            self.opened = Some((test, self.step(test, Step::Hook(Hook::Setup), echo)?));
        }
        let mut earlier = String::new();
        if let Some((_, opening)) = &mut self.opened {
            if !opening.lets_tests_run() {
                return Ok(opening.clone());
            }
            earlier = std::mem::take(&mut opening.output);
        }
        let mut outcome = self.step(test, Step::Test(0), echo)?;
        outcome.output.insert_str(0, &earlier);
        find_input(test, &mut outcome, &self.setup)?;
        if self.worker.is_none() || self.setup.isolate {
            outcome.absorb(self.close(echo)?);
            self.dismiss();
        }
        Ok(outcome)
    }

    /// Runs the open suite's teardown, in a new worker if the old one has died.
    pub fn close(&mut self, echo: Echo) -> io::Result<Outcome> {
        let Some((test, _)) = self.opened.take() else {
            return Ok(Outcome::default());
        };
        let outcome = self.step(test, Step::Hook(Hook::Teardown), echo);
        self.dismiss();
        outcome
    }

    pub fn dismiss(&mut self) {
        if let Some((worker, feed)) = self.worker.take() {
            drop(feed);
            worker.dismiss();
        }
    }

    fn step(&mut self, test: Test, step: Step, echo: Echo) -> io::Result<Outcome> {
        let mut events = Vec::new();
        loop {
            let (mut worker, mut feed) = match self.worker.take() {
                Some(idle) => idle,
                None => Worker::with_own_queue(&self.setup)?,
            };
            worker.wake();
            // If the worker has died, polling finds that out.
            let _ = feed.write_all(&wire::ticket(step, test.key));
            let mut state = State::Working;
            while state == State::Working {
                state = worker.poll(&self.setup, &mut events)?;
                for event in events.drain(..) {
                    match event {
                        Event::Started(_) => {}
                        Event::Printed(bytes) => echo(bytes),
                        Event::Finished(_, mut outcome) => {
                            match state {
                                State::Working => self.worker = Some((worker, feed)),
                                _ => worker.dismiss(),
                            }
                            if let Step::Hook(hook) = step
                                && outcome.crashed()
                            {
                                outcome.crashed_in = Some(hook.phase());
                            }
                            return Ok(outcome);
                        }
                    }
                }
            }
        }
    }
}
