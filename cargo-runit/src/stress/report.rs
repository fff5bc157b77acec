//! What a run found, as a page and as JSON.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::excerpt;
use super::judge::{Failure, Verdict};
use super::search::Tally;

#[derive(Serialize)]
pub struct Summary {
    verdict: Verdict,
    cases: u64,
    distinct: u64,
    input: Option<PathBuf>,
    seed: Option<u64>,
    message: Option<String>,
    replay: Option<String>,
}

impl Summary {
    pub fn of(tally: &Tally, failure: Option<(&Failure, &Path)>) -> Summary {
        Summary {
            verdict: failure.map_or(Verdict::Agree, |(failure, _)| failure.verdict),
            cases: tally.cases,
            distinct: tally.distinct(),
            input: failure.map(|(_, path)| path.to_owned()),
            seed: failure.and_then(|(failure, _)| failure.seed),
            message: failure.map(|(failure, _)| failure.message.clone()),
            replay: failure.map(|(_, path)| replay("--input", &path.to_string_lossy())),
        }
    }
}

pub fn counts(tally: &Tally, time: Duration) -> String {
    let plural = if tally.cases == 1 { "" } else { "s" };
    format!(
        "{} case{plural}, {} distinct, in {:.2} s",
        tally.cases,
        tally.distinct(),
        time.as_secs_f64()
    )
}

/// `origin` says which case failed first, and `size` how long its input was.
pub fn failure(failure: &Failure, origin: &str, size: usize, path: &Path) -> String {
    let mut page = format!("{}  {origin}\n", failure.verdict);
    if failure.input.len() < size {
        let how = failure
            .seed
            .map_or("by cutting".into(), |seed| format!("with seed {seed}"));
        page += &format!(
            "made smaller {how}, from {size} bytes to {}\n",
            failure.input.len()
        );
    }
    page += &excerpt::block("input", &failure.input, 1);
    if let Some(expected) = &failure.expected {
        page += &excerpt::block("brute force", expected, failure.lines[0]);
    }
    page += &excerpt::block("solution", &failure.actual, failure.lines[1]);
    page += &excerpt::stderr(&failure.stderr);
    let replay = replay("--input", &path.to_string_lossy());
    page + &format!(
        "\n{}\n\nsaved:  {}\nreplay: {replay}\n",
        failure.message,
        path.display()
    )
}

/// This run's command, with one option set anew.
pub fn replay(option: &str, value: &str) -> String {
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<_> = arguments
        .skip(1)
        .skip_while(|word| word != "stress")
        .collect();
    if let Some(at) = words.iter().position(|word| word == option) {
        words.drain(at..at + 2);
    }
    words.retain(|word| !word.starts_with(&format!("{option}=")));
    words.splice(1..1, [option.to_owned(), value.to_owned()]);
    let words = shlex::try_join(words.iter().map(String::as_str));
    format!("cargo runit {}", words.expect("an argument holds no NUL"))
}
