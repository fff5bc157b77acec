//! What happened in one test, and the verdict that follows from it.

use std::fmt;
use std::panic::Location;
use std::time::Duration;

/// How a test ended. A later variant outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// `pass`: it ran to its end and every check held.
    Pass,
    /// `FAIL`: it ran to its end, and a check did not hold.
    Fail,
    /// `EXN`: it panicked, returned `Err`, crashed, exited or overran a limit.
    Exn,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Pass => "pass",
            Verdict::Fail => "FAIL",
            Verdict::Exn => "EXN",
        })
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub failures: Vec<Failure>,
    /// In the order they happened.
    pub exceptions: Vec<Exception>,
    /// Panics that nothing has caught yet. If the process aborts, they are why.
    pub unwinding: Vec<Panic>,
    /// How many checks were made; unknown after a crash.
    pub checks: Option<u64>,
    /// What a property drew in the case that is reported.
    pub input: Vec<Drawn>,
    /// Why it was skipped, if it was.
    pub skipped: Option<String>,
    /// Set if the crash was not in the test itself.
    pub crashed_in: Option<Phase>,
    pub output: String,
    pub time: Duration,
}

/// A check that did not hold.
#[derive(Clone)]
pub struct Failure {
    pub place: Place,
    /// The values at its first failure, as lines of the report.
    pub explanation: Vec<String>,
    pub times: u64,
}

#[derive(Clone)]
pub enum Exception {
    Panic(Phase, Panic),
    /// The `Debug` text of the `Err` that the test returned.
    Returned(String),
    /// A property gave up, after this many cases that passed and this many that were discarded.
    Discarded(u64, u64),
    /// A property's case failed once, and passed when it was run again.
    Unrepeatable,
    Crash(Crash),
}

/// A parameter, or a direct draw.
#[derive(Clone)]
pub struct Drawn {
    pub name: String,
    pub text: String,
}

/// How one of a property's cases ended. Two failures are the same if they are at one place.
#[derive(Default, PartialEq)]
pub enum Trial {
    #[default]
    Passed,
    Discarded,
    Skipped,
    Failed(Place),
    Raised(Option<Place>),
}

#[derive(Clone, Copy)]
pub enum Phase {
    Default,
    Setup,
    Test,
    Teardown,
    Drop,
    SetupSuite,
    TeardownSuite,
}

#[derive(Clone)]
pub struct Panic {
    pub message: String,
    pub place: Option<Place>,
    /// The user's own frames, if `RUST_BACKTRACE` asks for them.
    pub callers: Vec<String>,
}

/// An ending that costs the process.
#[derive(Clone, Copy)]
pub enum Crash {
    StackOverflow,
    OutOfMemory,
    Abort,
    Exit(i32),
    /// A Unix signal or a Windows exception code.
    Signal(i32),
    Timeout(Duration),
    OutputLimit(u64),
}

#[derive(Clone, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// One step in a running test. Each is passed on at once, so that a crash loses none.
pub enum Entry {
    Failed(Failure),
    Panicked(Panic),
    Caught,
    Raised(Exception),
    /// A property starts another case, which has the whole time limit.
    Case,
    Drew(Drawn),
    Skipped(String),
}

/// What is known only when a test has run to its end.
pub struct Tally {
    pub checks: u64,
    /// How often each failed check failed, in order of first failure.
    pub repeats: Vec<u64>,
    pub time: Duration,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        if !matches!(self.exceptions[..], [] | [Exception::Discarded(..)]) {
            Verdict::Exn
        } else if !self.failures.is_empty() || !self.exceptions.is_empty() {
            Verdict::Fail
        } else {
            Verdict::Pass
        }
    }

    /// The reason for a skip, unless a failure outranks it.
    pub fn skip(&self) -> Option<&str> {
        match &self.skipped {
            Some(reason) if self.verdict() == Verdict::Pass => Some(reason),
            _ => None,
        }
    }

    /// For the outcome of `setup_suite`. Otherwise it stands for each test's.
    pub fn lets_tests_run(&self) -> bool {
        self.verdict() == Verdict::Pass && self.skipped.is_none()
    }

    /// Takes on what happened in `teardown_suite`.
    pub fn absorb(&mut self, later: Outcome) {
        self.failures.extend(later.failures);
        self.exceptions.extend(later.exceptions);
        self.crashed_in = later.crashed_in.or(self.crashed_in);
        self.output += &later.output;
    }

    pub fn crashed(&self) -> bool {
        matches!(self.exceptions.last(), Some(Exception::Crash(_)))
    }

    pub fn record(&mut self, entry: Entry) {
        match entry {
            Entry::Failed(failure) => self.failures.push(failure),
            Entry::Panicked(panic) => {
                // An abort takes at most three: the test's, a destructor's and the runtime's.
                if self.unwinding.len() == 3 {
                    self.unwinding.remove(0);
                }
                self.unwinding.push(panic);
            }
            Entry::Case => self.input.clear(),
            Entry::Drew(drawn) => self.input.push(drawn),
            Entry::Skipped(reason) => self.skipped = Some(reason),
            Entry::Caught => self.unwinding.clear(),
            Entry::Raised(exception) => {
                self.unwinding.clear();
                self.exceptions.push(exception);
            }
        }
    }

    pub fn finish(&mut self, tally: Tally) {
        self.checks = Some(tally.checks);
        self.time = tally.time;
        if !self.failures.is_empty() {
            self.failures
                .iter_mut()
                .zip(tally.repeats)
                .for_each(|(failure, times)| failure.times = times);
        }
    }

    pub fn crash(&mut self, crash: Crash) {
        if let Crash::Abort = crash {
            let panics = self
                .unwinding
                .drain(..)
                .filter(|panic| !panic.message.starts_with("panic in a "));
            self.exceptions
                .extend(panics.map(|panic| Exception::Panic(Phase::Test, panic)));
        }
        self.exceptions.push(Exception::Crash(crash));
    }
}

impl From<&Location<'_>> for Place {
    fn from(location: &Location<'_>) -> Self {
        Place {
            file: location.file().to_owned(),
            line: location.line(),
            column: location.column(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
