//! The report for people: a line a test, a page for each that did not pass, and the counts.

use std::io;

use colored::Color;

use super::{Out, Pages, Reporter, Run, text};
use crate::outcome::Verdict;

pub struct Pretty {
    pages: Pages,
    lists_all: bool,
    /// The start of a test's line, for each verdict.
    words: [String; 3],
    /// Lines come in source order, whichever test finishes first.
    listed: usize,
    lines: String,
}

impl Pretty {
    pub fn new(pages: Pages, lists_all: bool) -> Self {
        let words = [Verdict::Pass, Verdict::Fail, Verdict::Exn].map(|verdict| pages.word(verdict));
        Pretty {
            pages,
            lists_all,
            words,
            listed: 0,
            lines: String::new(),
        }
    }
}

impl Reporter for Pretty {
    fn begin(&mut self, out: Out, run: &Run) -> io::Result<()> {
        writeln!(
            out,
            "running {}",
            text::count((run.tests.len() + run.ignored.len()) as u64, "test")
        )
    }

    fn finished(&mut self, out: Out, run: &Run, number: usize) -> io::Result<()> {
        if !self.lists_all || number != self.listed {
            return Ok(());
        }
        self.lines.clear();
        while let Some(Some(outcome)) = run.outcomes.get(self.listed) {
            let test = &run.tests[self.listed];
            if let Some(reason) = outcome.skip() {
                self.lines += &format!("skipped  {test}: {}", text::printable(reason));
            } else {
                self.lines += &self.words[outcome.verdict() as usize];
                self.lines += test.module;
                self.lines += "::";
                self.lines += test.method.name;
            }
            self.lines += "\n";
            self.listed += 1;
        }
        out.write_all(self.lines.as_bytes())
    }

    fn end(&mut self, out: Out, run: &Run) -> io::Result<()> {
        // Those after a test that did not run.
        while self.lists_all && self.listed < run.tests.len() {
            self.listed += 1;
            self.finished(out, run, self.listed)?;
        }
        if self.lists_all {
            run.ignored
                .iter()
                .try_for_each(|test| writeln!(out, "ignored  {test}"))?;
        }
        writeln!(out)?;
        if run.failed > 0 || run.show_output {
            for (test, outcome) in run.finished() {
                if outcome.verdict() != Verdict::Pass || !outcome.output.is_empty() {
                    write!(out, "{}", self.pages.page(test, outcome))?;
                }
            }
        }
        let mut result = self.pages.paint("ok", Color::Green);
        if run.failed > 0 {
            result = self.pages.paint("FAILED", Color::Red);
            writeln!(out, "did not pass:")?;
            for (test, outcome) in run
                .finished()
                .filter(|(_, outcome)| outcome.verdict() != Verdict::Pass)
            {
                writeln!(out, "  {}{test}", self.words[outcome.verdict() as usize])?;
            }
            if run.not_run() > 0 {
                writeln!(
                    out,
                    "stopped there, with {} not run",
                    text::count(run.not_run() as u64, "test")
                )?;
            }
            writeln!(out)?;
        }
        writeln!(
            out,
            "test result: {result}. {} passed; {} failed; {} ignored; 0 measured; {} filtered out; finished in {:.2}s",
            run.passed,
            run.failed,
            run.ignored(),
            run.filtered_out,
            run.time().as_secs_f64(),
        )
    }
}
