//! The page for one test: which test, what kind of problem, where, with which values, what next.

use std::fmt;
use std::io::{self, IsTerminal};

use colored::{Color, Colorize};

use super::launch::Launch;
use super::source::Sources;
use super::text::printable;
use super::wording::{advice, headline, panicked};
use crate::outcome::{Drawn, Exception, Failure, Outcome, Panic, Place, Verdict};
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
