//! `cargo runit grade`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::assignment::Assignment;
use super::bench::{Bench, Machine};
use super::report::Format;
use super::results::{Bug, Graded, Results, VERSION};
use super::{class, submissions};
use crate::{Finding, files, parallel};

/// Grade students' suites against buggy variants, and their code against the staff suite
#[derive(clap::Args)]
#[command(
    after_help = "Example: cargo runit grade my-assignment submissions --format json --out results.json"
)]
pub struct Grade {
    /// The folder that holds assignment.toml
    assignment: PathBuf,
    /// A folder with one entry a student, or one student's folder or file
    submissions: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// In the table, show for everyone which test caught which bug and why tests failed
    #[arg(long)]
    details: bool,
    /// Write the report here instead of to stdout
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// How many files are graded at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    machine: Machine,
}

impl Grade {
    pub fn run(self) -> Result<Finding> {
        let assignment = Assignment::load(&self.assignment)?;
        let settings = &assignment.settings;
        let submissions = submissions::find(&self.submissions, &settings.files())?;
        let graded = self
            .grade(&assignment, &submissions)
            .unwrap_or_else(|error| {
                let blame = |id| Graded {
                    grader_error: Some(format!("{error:#}")),
                    ..Graded::blank(id, settings.max_score())
                };
                submissions
                    .iter()
                    .map(|submission| blame(&submission.id))
                    .collect()
            });
        let results = Results {
            version: VERSION,
            assignment: settings.name.clone(),
            bugs: bugs(&assignment),
            submissions: graded,
        };
        let report = self.format.render(&results, self.details)?;
        match &self.out {
            Some(path) => files::write(path, report)?,
            None => std::io::stdout().write_all(report.as_bytes())?,
        }
        let mut errors = results
            .submissions
            .iter()
            .filter_map(|graded| graded.grader_error.as_ref());
        match errors.next() {
            Some(error) => bail!(
                "{} of {} submissions could not be graded: {error}",
                errors.count() + 1,
                submissions.len()
            ),
            None => Ok(Finding::NothingWrong),
        }
    }

    fn grade(
        &self,
        assignment: &Assignment,
        submissions: &[submissions::Submission],
    ) -> Result<Vec<Graded>> {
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
