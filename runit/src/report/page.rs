//! The page for one test: which test, what kind of problem, where, with which values, what next.

use std::fmt;
use std::io::{self, IsTerminal};

use colored::{Color, Colorize};

use super::launch::Launch;
use super::source::Sources;
use super::text::{count, printable};
use crate::journal::STACK_SIZE;
use crate::outcome::{Crash, Drawn, Exception, Failure, Outcome, Panic, Phase, Place, Verdict};
use crate::platform;
use crate::registry::Test;

/// How many lines from each end of a test's output are shown.
const OUTPUT_LINES: usize = 25;

pub struct Pages {
    color: bool,
    launch: Option<Launch>,
    sources: Sources,
}

impl Pages {
    pub fn plain() -> Self {
        Pages::new(Some(false), None)
    }

    pub fn new(color: Option<bool>, launch: Option<Launch>) -> Self {
        let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let color = color.unwrap_or_else(|| io::stdout().is_terminal() && !unwanted);
        if color {
            colored::control::set_override(true);
            #[cfg(windows)]
            let _ = colored::control::set_virtual_terminal(true);
        }
        Pages {
            color,
            launch,
            sources: Sources::default(),
        }
    }

    pub(super) fn paint(&self, text: &str, color: Color) -> String {
        if self.color {
            text.color(color).bold().to_string()
        } else {
            text.to_owned()
        }
    }

    /// The verdict, padded to where the test's path starts.
    pub(super) fn word(&self, verdict: Verdict) -> String {
        let color = [Color::Green, Color::Red, Color::Magenta][verdict as usize];
        self.paint(&format!("{verdict:4}"), color) + "  "
    }

    pub fn page(&mut self, test: Test, outcome: &Outcome) -> String {
        let title = format!(
            "{}{test}    {}",
            self.word(outcome.verdict()),
            headline(outcome)
        );
        let mut blocks = vec![title.trim_end().to_owned()];
        let row = test.method.row.iter().map(|[name, text]| Drawn {
            name: name.to_string(),
            text: text.to_string(),
        });
        blocks.extend(input(
            &row.chain(outcome.input.iter().cloned()).collect::<Vec<_>>(),
        ));
        blocks.extend(outcome.failures.iter().map(|failure| self.failure(failure)));
        blocks.extend(
            outcome
                .exceptions
                .iter()
                .map(|exception| self.exception(test, exception)),
        );
        blocks.extend(output(&outcome.output));
        if let Some(launch) = self
            .launch
            .as_ref()
            .filter(|_| outcome.verdict() != Verdict::Pass)
        {
            blocks.push(format!("  rerun: {}", launch.rerun(test)));
        }
        blocks.join("\n\n") + "\n\n"
    }

    fn failure(&mut self, failure: &Failure) -> String {
        let remark = if failure.times > 1 {
            format!("failed {} times; this is the first", failure.times)
        } else {
            String::new()
        };
        self.excerpt(&failure.place, &remark, &failure.explanation)
    }

    fn exception(&mut self, test: Test, exception: &Exception) -> String {
        let start =
            |remark: &str| self.arrow(&test.place(), &format!("the test starts here{remark}"));
        let unknown = start("; the exact line is unknown");
        match exception {
            Exception::Panic(
                phase,
                Panic {
                    message,
                    place,
                    callers,
                },
            ) => {
                let text = format!("{}: {message}", panicked(*phase));
                let lines: Vec<String> = text.lines().map(str::to_owned).collect();
                let block = match place {
                    Some(place) => self.excerpt(place, "", &lines),
                    None => unknown + &self.notes("note", &lines),
                };
                // The first caller is the place that is shown.
                block + &self.notes("from", callers.get(1..).unwrap_or_default())
            }
            Exception::Returned(error) => {
                start("") + &self.notes("note", &[format!("it returned Err({error})")])
            }
            Exception::Discarded(..) => start("") + &self.notes("help", &["an `assume` or a `such_that` accepts too little; draw only what the test can use".to_owned()]),
            Exception::Unrepeatable => start("") + &self.notes("help", &["a property must depend only on its input, not on a clock, a static or a hash order".to_owned()]),
            Exception::Crash(crash) => unknown + &self.notes("help", advice(*crash).as_slice()),
        }
    }

    fn arrow(&self, place: &Place, remark: &str) -> String {
        let margin = gutter_width(place);
        format!(
            "{:margin$}{} {place}    {remark}",
            "",
            self.paint("-->", Color::Blue)
        )
        .trim_end()
        .to_owned()
    }

    fn notes(&self, kind: &str, lines: &[String]) -> String {
        lines
            .iter()
            .map(|line| {
                format!(
                    "\n   {} {kind}: {}",
                    self.paint("=", Color::Blue),
                    printable(line)
                )
            })
            .collect()
    }

    /// The source at `place`, with `lines` beneath its argument.
    fn excerpt(&mut self, place: &Place, remark: &str, lines: &[String]) -> String {
        let quoted = self.sources.quote(place);
        let indent = match &quoted[..] {
            [only] if only.starts_with("    self.assert_") => {
                only.find('(').map_or(4, |open| open + 1)
            }
            _ => 4,
        };
        let width = gutter_width(place);
        let row = |number: &dyn fmt::Display, text: &str| {
            format!(
                "\n{} {}",
                self.paint(&format!("{number:>width$} |"), Color::Blue),
                printable(text)
            )
        };
        let source = (place.line..)
            .zip(&quoted)
            .map(|(number, line)| row(&number, line));
        let values = lines
            .iter()
            .map(|line| row(&"", &format!("{:indent$}{line}", "")));
        self.arrow(place, remark) + &source.chain(values).collect::<String>()
    }
}

fn gutter_width(place: &Place) -> usize {
    (place.line + 1).to_string().len().max(2)
}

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

fn panicked(phase: Phase) -> String {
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

fn advice(crash: Crash) -> Option<String> {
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

fn input(input: &[Drawn]) -> Option<String> {
    let lines: String = input
        .iter()
        .map(|Drawn { name, text }| format!("\n    {name}: {}", printable(text)))
        .collect();
    (!input.is_empty()).then(|| format!("  input:{lines}"))
}

fn output(output: &str) -> Option<String> {
    let output = printable(output);
    let mut lines: Vec<String> = output
        .trim_matches('\n')
        .lines()
        .map(str::to_owned)
        .collect();
    if lines.len() > 2 * OUTPUT_LINES + 1 {
        lines.splice(
            OUTPUT_LINES..lines.len() - OUTPUT_LINES,
            ["[lines left out]".to_owned()],
        );
    }
    let indented: String = lines
        .iter()
        .map(|line| format!("\n    {line}").trim_end_matches(' ').to_owned())
        .collect();
    (!lines.is_empty()).then(|| format!("  output:{indented}"))
}
