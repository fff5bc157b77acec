//! The command's options, and its steps in order.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, ensure};
use clap::value_parser;
use indicatif::ProgressStyle;

use super::compare::Comparison;
use super::judge::{Failure, Fault, Outcome, Problem};
use super::language::Tools;
use super::program::{Program, Role};
use super::report::{self, Summary};
use super::search::{self, Case, Cases, Tally};
use super::{launch, saved, shrink};
use crate::cache::Cache;
use crate::format::{Format, spinner};
use crate::process::{self, Interrupted};
use crate::{Finding, excerpt, parallel};

/// How many more seeds are tried for a smaller failure.
const FURTHER_SEEDS: u64 = 2000;

/// Run a solution and a brute force on generated inputs until they differ
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit stress --gen gen.py --brute brute.cpp solution.cpp")]
pub struct Stress {
    /// A file in C, C++, Rust, Java, Pascal, Python or Perl, an executable, or a command in quotes
    solution: String,
    /// Prints one input. Its last argument is the case's seed
    #[arg(
        long = "gen",
        value_name = "PROGRAM",
        required_unless_present = "input"
    )]
    generator: Option<String>,
    /// Prints the right answer. Without it, only crashes and overruns are found
    #[arg(long, value_name = "PROGRAM")]
    brute: Option<String>,
    /// Judges an output, as in testlib: checker INPUT OUTPUT ANSWER
    #[arg(long, value_name = "PROGRAM", group = "comparison")]
    checker: Option<String>,
    /// Exits 0 if the input on its stdin is legal. With it, a failing input is cut down
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<String>,
    /// Compare bytes, not tokens
    #[arg(long, group = "comparison")]
    exact: bool,
    /// Let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "ERROR", group = "comparison", value_parser = amount)]
    tolerance: Option<f64>,
    /// How many cases to generate
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    cases: u64,
    /// The first case's seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Run this input alone
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The solution's processor time for a case
    #[arg(long, value_name = "SECONDS", default_value_t = 2.0, value_parser = amount)]
    time_limit: f64,
    /// The solution's memory
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = value_parser!(u64).range(8..=1 << 20))]
    memory_limit: u64,
    /// The most time to spend on making a failure smaller
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, value_parser = amount)]
    shrink: f64,
    /// Where failures are kept, and tried first [default: stress-failures/SOLUTION]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
    /// How many cases run at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    #[command(flatten)]
    tools: Tools,
}

fn amount(text: &str) -> Result<f64, &'static str> {
    let amount = text
        .parse()
        .ok()
        .filter(|amount| (0.0..=86400.0).contains(amount));
    amount.ok_or("expected a number from 0 to 86400, such as 0.5")
}

impl Stress {
    pub fn run(self) -> Result<Finding> {
        ensure!(self.time_limit > 0.0, "--time-limit must be more than 0");
        process::stop_on_ctrl_c()?;
        let progress = spinner("compiling");
        let (problem, cases) = (self.problem()?, self.cases());
        launch::limits(Some((problem.memory / 2).min(1 << 30))).apply()?;
        progress.set_length(cases.count());
        progress.reset();
        progress.set_style(ProgressStyle::with_template(
            "{bar:30} {pos}/{len} cases, {per_sec:1} {msg}",
        )?);
        progress.set_message("");

        let (mut tally, start) = (Tally::default(), Instant::now());
        let found = search::first_failure(&problem, &cases, self.jobs(), &mut tally, &progress);
        let counts = report::counts(&tally, start.elapsed());
        let found = found.map_err(|error| match error.is::<Interrupted>() {
            true => error.context(format!("interrupted after {counts}; none failed")),
            false => error,
        })?;
        let last = cases.at(tally.cases - 1);
        let (page, summary, finding) = match found {
            Some(Outcome::Fault(fault)) => return Err(self.blame(fault, &last)?),
            Some(Outcome::Failed(mut failure)) => {
                let size = failure.input.len();
                progress.set_message(format!("{}: looking for a smaller input", failure.verdict));
                match self.make_smaller(&problem, &mut failure) {
                    Err(error) if !error.is::<Interrupted>() => return Err(error),
                    _ => {}
                }
                let path = self.save(&failure)?;
                let page = report::failure(
                    &failure,
                    &format!("{} ({counts})", origin(&last)),
                    size,
                    &path,
                );
                (
                    page,
                    Summary::of(&tally, Some((&failure, &path))),
                    Finding::Something,
                )
            }
            _ => {
                ensure!(
                    tally.answered || self.checker.is_some(),
                    "the brute force {} printed nothing on any input; programs must read stdin and write stdout",
                    self.brute.unwrap_or_default()
                );
                if tally.distinct() < tally.cases / 2 {
                    progress.suspend(|| eprintln!("warning: the generator repeats itself: only {} of {} inputs are distinct", tally.distinct(), tally.cases));
                }
                let saved = match cases.files.len() {
                    count if count > 0 && self.input.is_none() => {
                        format!("; saved failures that now pass: {count}")
                    }
                    _ => String::new(),
                };
                let compared = self.brute.is_some() || self.checker.is_some();
                let caveat = if compared {
                    ""
                } else {
                    "; no crash or overrun, but with no --brute the answers were not checked"
                };
                (
                    format!("agree  {counts}{saved}{caveat}\n"),
                    Summary::of(&tally, None),
                    Finding::NothingWrong,
                )
            }
        };
        progress.finish_and_clear();
        self.format.print(&page, &summary)?;
        Ok(finding)
    }

    fn jobs(&self) -> usize {
        self.jobs
            .map_or_else(parallel::cores, |jobs| jobs.get().into())
    }

    fn problem(&self) -> Result<Problem> {
        let (cache, memory) = (Cache::open()?, self.memory_limit << 20);
        let named = [
            (Role::Solution, Some(&self.solution)),
            (Role::Brute, self.brute.as_ref()),
            (
                Role::Generator,
                self.generator.as_ref().filter(|_| self.input.is_none()),
            ),
            (Role::Checker, self.checker.as_ref()),
            (Role::Validator, self.validator.as_ref()),
        ];
        let named = named
            .into_iter()
            .filter_map(|(role, name)| Some((role, name?)));
        let prepare = |(role, name): (_, &String)| {
            Program::prepare(
                role,
                name,
                &self.tools,
                &cache,
                Problem::memory_of(role, memory),
            )
        };
        Ok(Problem {
            programs: parallel::map(5, named, prepare)
                .into_iter()
                .collect::<Result<_>>()?,
            comparison: if self.exact {
                Comparison::Exact
            } else {
                Comparison::Tokens {
                    tolerance: self.tolerance,
                }
            },
            time: Duration::from_secs_f64(self.time_limit),
            memory,
            crowding: self.jobs().div_ceil(parallel::cores()) as u32,
        })
    }

    fn cases(&self) -> Cases {
        let (files, seeds) = match &self.input {
            Some(input) => (vec![input.clone()], 0),
            None => (saved::inputs(&self.out()), self.cases),
        };
        Cases {
            files,
            seeds,
            first_seed: self.seed,
        }
    }

    /// One folder holds the solutions of many problems, and their inputs must not mix.
    fn out(&self) -> PathBuf {
        let name = self
            .solution
            .replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        let name: String = name
            .trim_start_matches(['.', '-'])
            .chars()
            .take(60)
            .collect();
        self.out
            .clone()
            .unwrap_or_else(|| Path::new("stress-failures").join(name))
    }

    fn make_smaller(&self, problem: &Problem, failure: &mut Failure) -> Result<()> {
        let (start, effort) = (Instant::now(), Duration::from_secs_f64(self.shrink));
        let cuts = self.validator.is_some();
        if let Some(seed) = failure.seed {
            let deadline = start + effort / if cuts { 3 } else { 1 };
            shrink::among_seeds(
                problem,
                failure,
                seed + 1..seed + 1 + FURTHER_SEEDS,
                self.jobs(),
                deadline,
            )?;
        }
        if cuts {
            shrink::by_cutting(problem, failure, start + effort)?;
        }
        Ok(())
    }

    fn save(&self, failure: &Failure) -> Result<PathBuf> {
        let mut files = vec![
            (saved::INPUT, &failure.input[..]),
            ("actual.txt", &failure.actual),
        ];
        files.extend(
            failure
                .expected
                .as_deref()
                .map(|text| ("expected.txt", text)),
        );
        saved::save(&self.out(), "failure", &files)
    }

    fn blame(&self, fault: Fault, case: &Case) -> Result<Error> {
        let mut page = format!("{} {}\n", fault.message, origin(case));
        page.extend(
            fault
                .input
                .as_ref()
                .map(|input| excerpt::block("input", input, 1)),
        );
        page += &excerpt::stderr(&fault.stderr);
        match (case, fault.input) {
            (Case::File(_), _) if self.input.is_none() => {
                page += "\nIf the problem has changed, delete that file."
            }
            (Case::Seed(_), Some(input)) => {
                let path = saved::save(&self.out(), "fault", &[(saved::INPUT, &input)])?;
                page += &format!("\nreplay: {}", report::replay(&path, &[]));
            }
            (Case::Seed(seed), None) => {
                page += &format!(
                    "\nreplay: {}",
                    report::command("--seed", &seed.to_string(), &[])
                )
            }
            _ => {}
        }
        Ok(anyhow!(page.trim_end().to_owned()))
    }
}

fn origin(case: &Case) -> String {
    match case {
        Case::File(path) => format!("on {}", path.display()),
        Case::Seed(seed) => format!("on seed {seed}"),
    }
}
