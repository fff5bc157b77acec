//! What a run found, as a page and as JSON.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::judge::{Failure, Verdict};
use super::search::Tally;
use crate::excerpt;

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
            replay: failure.map(|(_, path)| replay(path, &["--validator"])),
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
    let replay = replay(path, &["--validator"]);
    page + &format!(
        "\n{}\n\nsaved:  {}\nreplay: {replay}\n",
        failure.message,
        path.display()
    )
}

/// This run's command, on one input and without the options in `dropped`.
pub fn replay(input: &Path, dropped: &[&str]) -> String {
    command(
        "--input",
        &input.to_string_lossy(),
        &[dropped, &["--gen", "--cases", "--seed"]].concat(),
    )
}

/// This run's command, with one option set anew and others dropped.
pub fn command(option: &str, value: &str, dropped: &[&str]) -> String {
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut arguments = arguments
        .skip(1)
        .skip_while(|word| word != "stress")
        .skip(1);
    let mut words = ["cargo", "runit", "stress", option, value]
        .map(String::from)
        .to_vec();
    while let Some(word) = arguments.next() {
        let name = word.split('=').next().unwrap_or_default();
        if name != option && !dropped.contains(&name) {
            words.push(word);
        } else if name == word {
            arguments.next();
        }
    }
    shlex::try_join(words.iter().map(String::as_str)).expect("an argument holds no NUL")
}
