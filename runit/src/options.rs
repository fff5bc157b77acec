//! The command line of `runit::main()`, and the variables that set the same things everywhere.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::time::Duration;

use lexopt::prelude::*;

use crate::registry::Test;

pub const USAGE: &str = "\
Usage: [OPTIONS] [FILTER]...

Runs the tests whose path contains a FILTER, or all of them.

      --exact            A filter must be a test's whole path
      --skip FILTER      Leave out the tests that match
      --ignored          Run only the tests marked #[ignore]
      --include-ignored  Run those too
      --list             List the tests instead of running them
      --timeout SECONDS  Time limit for each test; 0 for none [default: 10, or RUNIT_TIMEOUT]
      --seed N           Other inputs for tests with parameters [default: 0, or RUNIT_SEED]
      --shuffle          Run the tests in a random order, and print its seed
      --shuffle-seed N   Run them in that order again
      --fail-fast        Stop at the first test that does not pass [or RUNIT_FAIL_FAST=1]
      --isolate          Give each test a new process [or RUNIT_ISOLATE=1]
      --test-threads N   How many tests run at once [default: one a core]
      --no-capture       Show what tests print as they print it
      --show-output      Show what passing tests printed
      --format FORMAT    pretty, terse, map, json or junit [default: pretty]
  -q, --quiet            The same as --format terse
      --color WHEN       auto, always or never [default: auto]
  -h, --help             Show this

Example: cargo run -- --timeout 2 --format junit edge_test
";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Pretty,
    Terse,
    Map,
    Json,
    Junit,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Run,
    List,
    Help,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ignored {
    #[default]
    Skip,
    Include,
    Only,
}

#[derive(Default)]
pub struct Options {
    pub action: Action,
    pub filters: Vec<String>,
    skips: Vec<String>,
    exact: bool,
    pub ignored: Ignored,
    pub timeout: Option<Duration>,
    pub seed: u64,
    pub shuffle: Option<u64>,
    pub fail_fast: bool,
    pub isolate: bool,
    pub workers: Option<NonZero<usize>>,
    pub no_capture: bool,
    pub show_output: bool,
    pub format: Format,
    pub color: Option<bool>,
}

impl Options {
    /// What the variables alone set.
    pub fn from_variables() -> Result<Self, lexopt::Error> {
        let timeout = variable("RUNIT_TIMEOUT", seconds)?;
        Ok(Options {
            timeout: timeout.unwrap_or(Some(Duration::from_secs(10))),
            seed: variable("RUNIT_SEED", seed)?.unwrap_or(0),
            fail_fast: variable("RUNIT_FAIL_FAST", switch)?.unwrap_or(false),
            isolate: variable("RUNIT_ISOLATE", switch)?.unwrap_or(false),
            workers: variable("RUST_TEST_THREADS", workers)?,
            no_capture: env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|value| value != "0"),
            ..Options::default()
        })
    }

    pub fn from_command_line() -> Result<Self, lexopt::Error> {
        let mut options = Options::from_variables()?;
        let mut parser = lexopt::Parser::from_env();
        while let Some(arg) = parser.next()? {
            match arg {
                Value(filter) => options.filters.push(filter.string()?),
                Long("skip") => options.skips.push(parser.value()?.string()?),
                Long("exact") => options.exact = true,
                Long("ignored") => options.ignored = Ignored::Only,
                Long("include-ignored") => options.ignored = Ignored::Include,
                Long("list") => options.action = Action::List,
                Long("help") | Short('h') => options.action = Action::Help,
                Long("timeout") => options.timeout = parser.value()?.parse_with(seconds)?,
                Long("seed") => options.seed = parser.value()?.parse_with(seed)?,
                Long("shuffle") => {
                    options
                        .shuffle
                        .get_or_insert(RandomState::new().hash_one(()) % 1_000_000);
                }
                Long("shuffle-seed") => options.shuffle = Some(parser.value()?.parse_with(seed)?),
                Long("fail-fast") => options.fail_fast = true,
                Long("isolate") => options.isolate = true,
                Long("test-threads") => {
                    options.workers = Some(parser.value()?.parse_with(workers)?)
                }
                Long("nocapture" | "no-capture") => options.no_capture = true,
                Long("show-output") => options.show_output = true,
                Long("format") => options.format = parser.value()?.parse_with(format)?,
                Long("quiet") | Short('q') => options.format = Format::Terse,
                Long("color") => options.color = parser.value()?.parse_with(color)?,
                // cargo and editors pass these to every harness.
                Long("test" | "bench" | "report-time") => {}
                Short('Z') => drop(parser.value()?),
                _ => return Err(arg.unexpected()),
            }
        }
        Ok(options)
    }

    pub fn selects(&self, test: Test) -> bool {
        if self.ignored == Ignored::Only && !test.method.ignored {
            return false;
        }
        if self.filters.is_empty() && self.skips.is_empty() {
            return true;
        }
        let path = test.to_string();
        let matches = |filter: &String| {
            if self.exact {
                path == *filter
            } else {
                path.contains(filter)
            }
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skips.iter().any(matches)
    }
}

fn variable<T>(
    name: &str,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, lexopt::Error> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value
        .map(|value| {
            value
                .parse_with(parse)
                .map_err(|error| format!("{name}: {error}").into())
        })
        .transpose()
}

fn seconds(text: &str) -> Result<Option<Duration>, &'static str> {
    let limit = text
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let limit =
        limit.ok_or("a timeout is a number of seconds, such as 10 or 0.5, or 0 for none")?;
    Ok(Some(limit).filter(|limit| !limit.is_zero()))
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "a seed is a whole number from 0 up")
}

fn switch(text: &str) -> Result<bool, &'static str> {
    match text.trim() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("set it to 1 or 0"),
    }
}

fn workers(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse()
        .map_err(|_| "the number of threads is 1 or more")
}

fn format(text: &str) -> Result<Format, &'static str> {
    match text {
        "pretty" => Ok(Format::Pretty),
        "terse" => Ok(Format::Terse),
        "map" => Ok(Format::Map),
        "json" => Ok(Format::Json),
        "junit" => Ok(Format::Junit),
        _ => Err("the formats are pretty, terse, map, json and junit"),
    }
}

fn color(text: &str) -> Result<Option<bool>, &'static str> {
    match text {
        "auto" => Ok(None),
        "always" => Ok(Some(true)),
        "never" => Ok(Some(false)),
        _ => Err("the choices are auto, always and never"),
    }
}
