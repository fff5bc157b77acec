//! Turns the runner's events into a report, in the format that was asked for.

mod json;
mod junit;
mod launch;
mod page;
mod pretty;
mod source;
mod text;
mod wording;

use std::io::{self, Write};
use std::time::{Duration, Instant};

pub use launch::Launch;
pub use page::Pages;
pub use wording::cause;

use crate::options::{Format, Options};
use crate::outcome::{Outcome, Verdict};
use crate::pool::Event;
use crate::registry::Test;

type Out<'a> = &'a mut (dyn Write + Send);

/// A run as far as it has got.
struct Run<'a> {
    tests: &'a [Test],
    outcomes: Vec<Option<Outcome>>,
    ignored: &'a [Test],
    filtered_out: usize,
    passed: usize,
    failed: usize,
    skipped: usize,
    start: Instant,
    show_output: bool,
}

impl Run<'_> {
    fn finished(&self) -> impl Iterator<Item = (Test, &Outcome)> {
        self.tests
            .iter()
            .zip(&self.outcomes)
            .filter_map(|(test, outcome)| Some((*test, outcome.as_ref()?)))
    }

    /// By an attribute or by a skip.
    fn ignored(&self) -> usize {
        self.ignored.len() + self.skipped
    }

    /// Because the run stopped at a failure.
    fn not_run(&self) -> usize {
        self.tests.len() - self.passed - self.failed - self.skipped
    }

    fn time(&self) -> Duration {
        self.start.elapsed()
    }
}

/// One format.
trait Reporter: Send {
    fn begin(&mut self, _: Out, _: &Run) -> io::Result<()> {
        Ok(())
    }

    fn started(&mut self, _: Out, _: Test) -> io::Result<()> {
        Ok(())
    }

    fn finished(&mut self, _: Out, _: &Run, _number: usize) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, out: Out, run: &Run) -> io::Result<()>;
}

pub struct Report<'a> {
    out: Out<'a>,
    reporter: Box<dyn Reporter>,
    run: Run<'a>,
    /// The first failure to write.
    written: io::Result<()>,
}

impl<'a> Report<'a> {
    pub fn begin(
        out: Out<'a>,
        options: &Options,
        tests: &'a [Test],
        ignored: &'a [Test],
        filtered_out: usize,
    ) -> Self {
        let pages = |color| Pages::new(color, Some(Launch::detect()));
        let mut reporter: Box<dyn Reporter> = match options.format {
            Format::Pretty => Box::new(pretty::Pretty::new(pages(options.color), true)),
            Format::Terse => Box::new(pretty::Pretty::new(pages(options.color), false)),
            Format::Map => Box::new(json::Map),
            Format::Json => Box::new(json::Events(pages(Some(false)))),
            Format::Junit => Box::new(junit::Junit(pages(Some(false)))),
        };
        let mut outcomes = Vec::new();
        outcomes.resize_with(tests.len(), || None);
        let show_output = options.show_output || options.no_capture;
        let run = Run {
            tests,
            outcomes,
            ignored,
            filtered_out,
            passed: 0,
            failed: 0,
            skipped: 0,
            start: Instant::now(),
            show_output,
        };
        let written = reporter.begin(out, &run);
        Report {
            out,
            reporter,
            run,
            written,
        }
    }

    pub fn take(&mut self, events: &mut Vec<Event>) {
        if self.written.is_ok() {
            self.written = self.write(events);
        }
    }

    fn write(&mut self, events: &mut Vec<Event>) -> io::Result<()> {
        for event in events.drain(..) {
            match event {
                Event::Started(number) => {
                    self.reporter.started(self.out, self.run.tests[number])?
                }
                Event::Printed(bytes) => self.out.write_all(&bytes)?,
                Event::Finished(number, mut outcome) => {
                    if !matches!(outcome.verdict(), Verdict::Pass) {
                        self.run.failed += 1;
                    } else {
                        match outcome.skipped {
                            None => self.run.passed += 1,
                            Some(_) => self.run.skipped += 1,
                        }
                        if !self.run.show_output {
                            outcome.output = String::new();
                        }
                    }
                    self.run.outcomes[number] = Some(outcome);
                    self.reporter.finished(self.out, &self.run, number)?;
                }
            }
        }
        self.out.flush()
    }

    /// Whether every test passed.
    pub fn end(mut self) -> io::Result<bool> {
        self.written?;
        self.reporter.end(self.out, &self.run)?;
        self.out.flush()?;
        Ok(self.run.failed == 0)
    }
}

/// The list that libtest prints and cargo-nextest reads.
pub fn list(out: Out, tests: &[Test], format: Format) -> io::Result<()> {
    tests
        .iter()
        .try_for_each(|test| writeln!(out, "{test}: test"))?;
    if format != Format::Terse {
        writeln!(
            out,
            "\n{}, 0 benchmarks",
            text::count(tests.len() as u64, "test")
        )?;
    }
    out.flush()
}
