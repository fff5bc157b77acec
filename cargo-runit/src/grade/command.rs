//! `cargo runit grade`.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::bench::{Bench, Machine};
use super::class;
use super::report::Output;
use super::results::{Bug, Graded, Results, Shard};
use super::submissions::{self, Submission};
use crate::assignment::Assignment;
use crate::{Finding, parallel};

/// Grade students' suites against buggy variants, and their code against the staff suite
#[derive(clap::Args)]
#[command(
    after_help = "Example: cargo runit grade my-assignment submissions.zip --out results.json"
)]
pub struct Grade {
    /// The folder that holds assignment.toml
    assignment: PathBuf,
    /// A platform's export, a folder with one entry a student, or one student's folder or file
    submissions: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Grade only the Kth of every N submissions; `merge` joins the results
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How many files are graded at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    machine: Machine,
}

impl Grade {
    pub fn run(self) -> Result<Finding> {
        self.output.check_target()?;
        let results = match self.results() {
            // A platform must get a result whatever happens.
            Err(error) if self.output.is_for_a_platform() => Results::of_failure(&error),
            other => other?,
        };
        self.output.write(&results).map(|()| Finding::NothingWrong)
    }

    fn results(&self) -> Result<Results> {
        let assignment = Assignment::load(&self.assignment)?;
        let settings = &assignment.settings;
        self.output.check(&settings.name, settings.max_score())?;
        ensure!(
            self.shard.is_none() || !self.output.has_sheet(),
            "a shard is only a part of the class: give --gradebook to `merge`"
        );
        let all = match self.output.is_for_a_platform() {
            true => vec![submissions::one(&self.submissions, &settings.files())?],
            false => submissions::find(&self.submissions, &settings.files())?,
        };
        let shard = self.shard.map(|shard| Shard {
            class_size: all.len(),
            ..shard
        });
        let own = all
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| shard.is_none_or(|shard| shard.holds(at)));
        let submissions: Vec<_> = own.map(|(_, submission)| submission).collect();
        let graded = self
            .grade(&assignment, &submissions)
            .unwrap_or_else(|error| {
                let blame = |submission: &Submission| Graded {
                    grader_error: Some(format!("{error:#}")),
                    ..class::blank(submission, settings)
                };
                submissions.iter().map(blame).collect()
            });
        Ok(Results {
            assignment: settings.name.clone(),
            digest: assignment.digest(),
            feedback: settings.feedback,
            shard,
            bugs: bugs(&assignment),
            submissions: graded,
            ..Results::default()
        })
    }

    fn grade(&self, assignment: &Assignment, submissions: &[Submission]) -> Result<Vec<Graded>> {
        let sandbox = self.machine.sandbox()?;
        class::grade(
            &Bench::new(assignment, &sandbox)?,
            submissions,
            self.jobs.map_or_else(parallel::cores, usize::from),
        )
    }
}

fn bugs(assignment: &Assignment) -> Vec<Bug> {
    let points = assignment
        .settings
        .tests
        .as_ref()
        .map_or(0.0, |part| part.points.0);
    let weight: f64 = assignment.bugs().map(|bug| bug.weight).sum();
    assignment
        .bugs()
        .map(|bug| Bug {
            name: bug.name.clone(),
            hint: bug.note.clone(),
            points: points * bug.weight / weight,
        })
        .collect()
}
