//! JUnit XML, in which FAIL is a `failure` and EXN an `error`.

use std::collections::BTreeMap;
use std::io;

use super::{Out, Pages, Reporter, Run, text, wording};
use crate::outcome::{Outcome, Verdict};
use crate::registry::Test;

/// A test, with no outcome if it was ignored.
type Case<'a> = (Test, Option<&'a Outcome>);

pub struct Junit(pub Pages);

impl Reporter for Junit {
    fn end(&mut self, out: Out, run: &Run) -> io::Result<()> {
        let ran = run.finished().map(|(test, outcome)| (test, Some(outcome)));
        let all: Vec<Case> = ran
            .chain(run.ignored.iter().map(|&test| (test, None)))
            .collect();
        let mut suites: BTreeMap<&str, Vec<Case>> = BTreeMap::new();
        all.iter()
            .for_each(|&case| suites.entry(case.0.module).or_default().push(case));

        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, "<testsuites {}>", totals(&all))?;
        for (module, cases) in suites {
            let skipped = cases
                .iter()
                .filter(|(_, outcome)| outcome.is_none_or(|outcome| outcome.skip().is_some()))
                .count();
            writeln!(
                out,
                r#"  <testsuite name="{module}" {} skipped="{skipped}">"#,
                totals(&cases)
            )?;
            cases
                .into_iter()
                .try_for_each(|case| self.case(out, case))?;
            writeln!(out, "  </testsuite>")?;
        }
        writeln!(out, "</testsuites>")
    }
}

impl Junit {
    fn case(&mut self, out: Out, (test, outcome): Case) -> io::Result<()> {
        let seconds = outcome.map_or(0.0, |outcome| outcome.time.as_secs_f64());
        write!(
            out,
            r#"    <testcase name="{}" classname="{}" time="{seconds:.6}">"#,
            test.method.name, test.module
        )?;
        match outcome.map(|outcome| (outcome.verdict(), outcome)) {
            None => write!(out, "<skipped/>")?,
            Some((
                Verdict::Pass,
                Outcome {
                    skipped: Some(reason),
                    ..
                },
            )) => write!(out, r#"<skipped message="{}"/>"#, escape(reason))?,
            Some((Verdict::Pass, outcome)) if outcome.output.is_empty() => {}
            Some((Verdict::Pass, outcome)) => {
                write!(out, "<system-out>{}</system-out>", escape(&outcome.output))?
            }
            Some((verdict, outcome)) => {
                let tag = if verdict == Verdict::Fail {
                    "failure"
                } else {
                    "error"
                };
                let (message, page) = (
                    escape(&wording::headline(outcome)),
                    escape(&self.0.page(test, outcome)),
                );
                write!(
                    out,
                    r#"<{tag} type="{verdict}" message="{message}">{page}</{tag}>"#
                )?;
            }
        }
        writeln!(out, "</testcase>")
    }
}

fn totals(cases: &[Case]) -> String {
    let outcomes = || cases.iter().filter_map(|(_, outcome)| *outcome);
    let with = |verdict| {
        outcomes()
            .filter(|outcome| outcome.verdict() == verdict)
            .count()
    };
    let seconds = outcomes()
        .map(|outcome| outcome.time)
        .sum::<std::time::Duration>()
        .as_secs_f64();
    let (failures, errors) = (with(Verdict::Fail), with(Verdict::Exn));
    format!(
        r#"tests="{}" failures="{failures}" errors="{errors}" time="{seconds:.6}""#,
        cases.len()
    )
}

fn escape(raw: &str) -> String {
    text::printable(raw)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
