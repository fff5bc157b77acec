//! Runs the search's program, and starts it again after each input that ends it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use fs_err as fs;
use indicatif::ProgressBar;

use super::harness::TEST;
use super::report::{Case, Ending, Report};
use crate::files;
use crate::process::{self, Allowance, Child, Limits, Spool};

const CRASH_LIMIT: usize = 30;
const MEMORY: u64 = 2 << 30;
/// How the program ends when a call takes too long.
const STUCK: i32 = 97;

#[derive(clap::Args)]
pub struct Settings {
    /// How new inputs are made
    #[arg(long, value_name = "NAME", default_value = "guided")]
    pub method: Method,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most executions
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    budget: u64,
    /// The most time for the search
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    time: u32,
    /// The population, as a multiple of the complexity
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000), help_heading = GENETIC)]
    population: u32,
    /// Fitness added for a block that no other input reaches
    #[arg(long, value_name = "POINTS", default_value_t = 5.0, help_heading = GENETIC)]
    bonus: f64,
    /// The chance that a bit flips
    #[arg(long, value_name = "RATE", default_value_t = 0.005, help_heading = GENETIC)]
    mutation: f64,
    /// Divide fitness among similar chromosomes
    #[arg(long, help_heading = GENETIC)]
    sharing: bool,
    /// Prefer a mate that ends in the same block
    #[arg(long, help_heading = GENETIC)]
    marriage: bool,
}

const GENETIC: &str = "For lbtpb, ipp and nodes";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Method {
    /// Follows how near each branch came to being taken
    Guided,
    /// Genetic: rewards a rare last block, and code that no other input reaches
    Lbtpb,
    /// Genetic: rewards a rare path
    Ipp,
    /// Genetic: rewards every rare block of a path
    Nodes,
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        ensure!(
            (0.0..=1.0).contains(&self.mutation),
            "--mutation must be from 0 to 1"
        );
        ensure!(
            (0.0..=1e9).contains(&self.bonus),
            "--bonus must be from 0 to 1000000000"
        );
        Ok(())
    }

    fn variables(&self) -> [(&str, String); 9] {
        let method = self.method.to_possible_value().expect("none is hidden");
        [
            ("METHOD", method.get_name().into()),
            ("SEED", self.seed.to_string()),
            ("BUDGET", self.budget.to_string()),
            ("TIME", self.time.to_string()),
            ("POPULATION", self.population.to_string()),
            ("BONUS", self.bonus.to_string()),
            ("MUTATION", self.mutation.to_string()),
            ("SHARING", self.sharing.to_string()),
            ("MARRIAGE", self.marriage.to_string()),
        ]
    }

    /// The program runs in `place`, which is in the copy.
    pub fn search(&self, program: &Path, place: &Path, progress: &ProgressBar) -> Result<Report> {
        let folder = tempfile::tempdir()?;
        let file = |name| folder.path().join(name);
        let (mut crashes, mut causes, mut careful) = (String::new(), Vec::new(), false);
        loop {
            fs::write(file("crashes"), &crashes)?;
            fs::write(file("latest"), "")?;
            let stderr = Spool::new()?;
            let mut command = Command::new(program);
            command
                .args([TEST, "--nocapture"])
                .current_dir(place)
                .env("RUST_BACKTRACE", "0");
            command.envs(
                self.variables()
                    .map(|(name, value)| (format!("RUNIT_EVOLVE_{name}"), value)),
            );
            command
                .env("RUNIT_EVOLVE_FOLDER", folder.path())
                .env("RUNIT_EVOLVE_CAREFUL", careful.to_string());
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(stderr.writer()?);
            let ending = run(&mut command, &file("progress"), progress)?;
            if let Ok(json) = fs::read(file("report.json")) {
                let mut report: Report = serde_json::from_slice(&json)
                    .context("this runit and this cargo-runit are from different releases")?;
                add_crashes(&mut report, causes);
                return Ok(report);
            }
            let said = files::decode(&stderr.tail(600)?);
            let cause = match ending {
                process::Ending::Exited(101) if said.contains("panicked at") => {
                    bail!("the search failed outside the function:\n{said}")
                }
                process::Ending::Exited(STUCK) => "did not end within 2 s".into(),
                _ if said.contains("memory allocation of") => "could not allocate memory".into(),
                _ if said.contains("overflowed its stack") => "overflowed its stack".into(),
                other => other.to_string(),
            };
            if std::mem::replace(&mut careful, true) {
                let latest = files::read_text(&file("latest"))?;
                let input = latest.lines().next().with_context(|| {
                    format!("the search {cause} before it called the function:\n{said}")
                })?;
                ensure!(
                    causes.len() < CRASH_LIMIT,
                    "the function {cause} on {CRASH_LIMIT} inputs, which is too many to search around"
                );
                crashes += &format!("{input}\n");
                causes.push(cause);
            }
        }
    }
}

fn run(command: &mut Command, status: &Path, progress: &ProgressBar) -> Result<process::Ending> {
    let limits = Limits {
        memory: 2 * MEMORY,
        file_size: u64::MAX,
        processor_seconds: None,
        stack: None,
    };
    process::limit(command, limits);
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                fs::read_to_string(status)
                    .into_iter()
                    .filter(|text| !text.is_empty())
                    .for_each(|text| progress.set_message(text));
            }
        });
        let _running = running;
        Child::start(command)?.finish(Allowance {
            memory: MEMORY,
            ..Allowance::ANY
        })
    })
}

/// One finding for each cause: the shortest input.
fn add_crashes(report: &mut Report, causes: Vec<String>) {
    let mut crashes: Vec<_> = causes
        .into_iter()
        .zip(std::mem::take(&mut report.crashed))
        .collect();
    crashes.sort_by_key(|(cause, input)| (cause.clone(), input.concat().len()));
    crashes.dedup_by(|later, earlier| later.0 == earlier.0);
    let case = |(cause, input)| Case {
        input,
        ending: Ending::Crashed(cause),
        branch: None,
        code: Vec::new(),
    };
    report.findings.extend(crashes.into_iter().map(case));
}
