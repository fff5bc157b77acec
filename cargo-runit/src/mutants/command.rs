//! The command's options, and its steps in order.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fs_err as fs;

use super::merge::{Features, Merger};
use super::mutant::{Findings, Mutant, score};
use super::project::Project;
use super::selection::Selection;
use super::trial::Trial;
use super::{export, html, stryker, table};
use crate::assignment::Assignment;
use crate::cache::Cache;
use crate::format::{self, spinner};
use crate::matrix::Suite;
use crate::workspace::Mirror;
use crate::{Finding, parallel, process};

/// Plant small bugs in a package, and show those that its tests miss
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit mutants -p graph --out mutants.html")]
pub struct Mutants {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    features: Features,
    /// Run only the tests with this in their names
    #[arg(long, value_name = "FILTER")]
    test: Vec<String>,
    /// List the mutants, and build nothing
    #[arg(long, conflicts_with_all = ["export", "min_score"])]
    list: bool,
    /// Exit 1 only below this score, not for every survivor
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<f64>,
    /// The report's form [default: by the name given to --out, or table]
    #[arg(long)]
    format: Option<Format>,
    /// Write the report here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add a buggy variant to this assignment for each distinct set of catching tests
    #[arg(long, value_name = "ASSIGNMENT")]
    export: Option<PathBuf>,
    /// How many mutants are tried at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Html,
}

impl Mutants {
    pub fn run(self) -> Result<Finding> {
        ensure!(
            self.min_score
                .is_none_or(|score| (0.0..=100.0).contains(&score)),
            "--min-score must be from 0 to 100"
        );
        let is_writable = |out: &PathBuf| {
            !out.is_dir() && out.extension().is_none_or(|it| it != "rs" && it != "toml")
        };
        ensure!(
            self.out.as_ref().is_none_or(is_writable),
            "--out must name a file for the report, such as mutants.html"
        );
        let assignment = self
            .export
            .as_deref()
            .map(Assignment::outline)
            .transpose()?;
        let solution = assignment.as_ref().map(Assignment::solution);
        let module = assignment
            .as_ref()
            .map(|it| fs::canonicalize(it.solution().join(&it.settings.module)))
            .transpose()?;
        let (mut project, mut mutants) = self.selection.survey(
            solution.as_deref().unwrap_or(Path::new(".")),
            module.as_deref(),
        )?;
        if let Some(assignment) = assignment
            .as_ref()
            .filter(|it| it.settings.staff_suite.is_some())
        {
            (project.staff_suite, project.tested) = (
                Some(assignment.staff_suite.clone()),
                project.mutated.clone(),
            );
        }
        let tests = if self.list {
            Vec::new()
        } else {
            self.judge(&project, &mut mutants)?
        };
        let findings = Findings {
            files: &project.files,
            mutants: &mutants,
            tests: &tests,
        };
        self.report(&findings)?;
        if let Some(assignment) = assignment {
            let count = export::export(&assignment, &project, &findings)?;
            let folder = assignment.folder.join("buggy");
            eprintln!("New variants in {}: {count}.", folder.display());
            if count > 0 {
                eprintln!("Give them hints, and run `cargo runit check` on the assignment.");
            }
        }
        ensure!(
            self.list || score(&mutants).is_some(),
            "no mutant could be tried: none compiles, or all are ignored"
        );
        let is_low = score(&mutants).is_some_and(|score| score < self.min_score.unwrap_or(100.0));
        Ok(if is_low {
            Finding::Something
        } else {
            Finding::NothingWrong
        })
    }

    fn judge(&self, project: &Project, mutants: &mut [Mutant]) -> Result<Vec<String>> {
        process::stop_on_ctrl_c()?;
        let progress = spinner("copying the workspace");
        let mirror = Mirror::take(&Cache::open()?, "mutants", &project.root)?;
        let mut merger = Merger::new(project, &mirror, &self.features, mutants)?;
        // What is exported must compile alone.
        if self.export.is_none() {
            merger.pack(mutants);
        }
        let trial = Trial {
            project,
            merger,
            suite: Suite::new(mirror.home.join("programs"), self.test.clone()),
            jobs: self
                .jobs
                .map_or_else(parallel::cores, |jobs| jobs.get().into()),
            is_thorough: self.export.is_some(),
            progress: &progress,
        };
        trial.run(mutants)
    }

    fn report(&self, findings: &Findings) -> Result<()> {
        let by_name = || format::suggested(self.out.as_deref());
        let text = match self.format.or_else(by_name).unwrap_or(Format::Table) {
            Format::Table if self.list => table::list(findings),
            Format::Table => table::render(findings),
            Format::Json => stryker::render(findings)?,
            Format::Html => html::render(findings)?,
        };
        format::deliver(self.out.as_deref(), &text)?;
        if let Some(out) = &self.out {
            eprintln!("Wrote {}", out.display());
        }
        Ok(())
    }
}
