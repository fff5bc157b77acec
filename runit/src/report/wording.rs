//! The words for each way that a test can end.

use std::fmt;

use super::text::count;
use crate::journal::STACK_SIZE;
use crate::outcome::{Crash, Exception, Outcome, Phase};
use crate::platform;

/// What kind of problem a test had, in a few words.
pub fn headline(outcome: &Outcome) -> String {
    let mut parts: Vec<String> = outcome.exceptions.iter().map(cause).collect();
    let failed: u64 = outcome.failures.iter().map(|failure| failure.times).sum();
    let checks = match outcome.checks {
        Some(checks) => format!("{failed} of {} failed", count(checks, "check")),
        None => format!("{} failed", count(failed, "check")),
    };
    let causes = parts.join(", then ") + outcome.crashed_in.map_or("", during);
    parts = [causes, if failed > 0 { checks } else { String::new() }].into();
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

pub fn cause(exception: &Exception) -> String {
    match exception {
        Exception::Panic(phase, panic) if panic.message.starts_with("not yet implemented") => {
            format!("not written yet{}", during(*phase))
        }
        Exception::Panic(phase, _) => panicked(*phase),
        Exception::Returned(_) => "returned an error".to_owned(),
        Exception::Discarded(passed, discarded) => {
            format!("gave up after {discarded} cases were discarded and {passed} passed")
        }
        Exception::Unrepeatable => "failed on an input, and then passed on it".to_owned(),
        Exception::Crash(crash) => crash.to_string(),
    }
}

pub fn panicked(phase: Phase) -> String {
    format!("panicked{}", during(phase))
}

fn during(phase: Phase) -> &'static str {
    match phase {
        Phase::Default => " in default",
        Phase::Setup => " in setup",
        Phase::Test => "",
        Phase::Teardown => " in teardown",
        Phase::Drop => " in drop",
        Phase::SetupSuite => " in setup_suite",
        Phase::TeardownSuite => " in teardown_suite",
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Crash::StackOverflow => write!(f, "stack overflow"),
            Crash::OutOfMemory => write!(f, "out of memory"),
            Crash::Abort => write!(f, "aborted"),
            Crash::Exit(code) => write!(f, "called exit({code})"),
            Crash::Signal(signal) => write!(f, "killed by {}", platform::signal_name(*signal)),
            Crash::Timeout(limit) => write!(f, "timed out after {} s", limit.as_secs_f64()),
            Crash::OutputLimit(bytes) => write!(f, "printed more than {} MiB", bytes >> 20),
        }
    }
}

pub fn advice(crash: Crash) -> Option<String> {
    Some(match crash {
        Crash::StackOverflow => format!(
            "a function probably keeps calling itself; check that every path reaches a base case (the stack is {} MiB)",
            STACK_SIZE >> 20
        ),
        Crash::OutOfMemory => "look for a collection that grows without end, or a size that is far too large".into(),
        Crash::Exit(_) => "code under test should return an error rather than call `std::process::exit`".into(),
        Crash::Timeout(_) => "look for a loop that never ends; if the test is only slow, give it a longer `#[timeout(SECONDS)]`".into(),
        Crash::OutputLimit(_) => "look for a loop that prints and never ends".into(),
        Crash::Abort | Crash::Signal(_) => return None,
    })
}
