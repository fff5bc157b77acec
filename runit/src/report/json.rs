//! The two JSON formats: libtest's event lines, and one map from test to verdict.

use std::io;

use json_write::ToJsonValue;

use super::{Out, Pages, Reporter, Run};
use crate::outcome::Verdict;
use crate::registry::Test;

fn name(test: Test) -> String {
    test.to_string().to_json_value()
}

pub struct Map;

impl Reporter for Map {
    fn end(&mut self, out: Out, run: &Run) -> io::Result<()> {
        let entries: Vec<_> = run
            .finished()
            .filter(|(_, outcome)| outcome.skip().is_none())
            .map(|(test, outcome)| format!("\n  {}: \"{}\"", name(test), outcome.verdict()))
            .collect();
        writeln!(out, "{{{}\n}}", entries.join(","))
    }
}

pub struct Events(pub Pages);

impl Reporter for Events {
    fn begin(&mut self, out: Out, run: &Run) -> io::Result<()> {
        let count = run.tests.len() + run.ignored.len();
        writeln!(
            out,
            r#"{{"type":"suite","event":"started","test_count":{count}}}"#
        )?;
        for &test in run.ignored {
            self.started(out, test)?;
            writeln!(
                out,
                r#"{{"type":"test","name":{},"event":"ignored"}}"#,
                name(test)
            )?;
        }
        Ok(())
    }

    fn started(&mut self, out: Out, test: Test) -> io::Result<()> {
        writeln!(
            out,
            r#"{{"type":"test","name":{},"event":"started"}}"#,
            name(test)
        )
    }

    fn finished(&mut self, out: Out, run: &Run, number: usize) -> io::Result<()> {
        let (test, Some(outcome)) = (run.tests[number], &run.outcomes[number]) else {
            return Ok(());
        };
        if let Some(reason) = outcome.skip() {
            return writeln!(
                out,
                r#"{{"type":"test","name":{},"event":"ignored","message":{}}}"#,
                name(test),
                reason.to_json_value()
            );
        }
        let (verdict, seconds) = (outcome.verdict(), outcome.time.as_secs_f64());
        let (event, text) = match verdict {
            Verdict::Pass => ("ok", outcome.output.clone()),
            _ => ("failed", self.0.page(test, outcome)),
        };
        write!(
            out,
            r#"{{"type":"test","name":{},"event":"{event}","verdict":"{verdict}","exec_time":{seconds:.6}"#,
            name(test)
        )?;
        if test.method.is_property && verdict != Verdict::Pass {
            let texts: Vec<_> = outcome
                .input
                .iter()
                .map(|drawn| drawn.text.to_json_value())
                .collect();
            write!(out, r#","input":[{}]"#, texts.join(","))?;
        }
        if !text.is_empty() {
            write!(out, r#","stdout":{}"#, text.to_json_value())?;
        }
        writeln!(out, "}}")
    }

    fn end(&mut self, out: Out, run: &Run) -> io::Result<()> {
        writeln!(
            out,
            r#"{{"type":"suite","event":"{}","passed":{},"failed":{},"ignored":{},"measured":0,"filtered_out":{},"exec_time":{:.6}}}"#,
            if run.failed == 0 { "ok" } else { "failed" },
            run.passed,
            run.failed,
            run.ignored(),
            run.filtered_out,
            run.time().as_secs_f64(),
        )
    }
}
