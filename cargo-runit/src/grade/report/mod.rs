//! The forms that results are written in, and where they go.

mod feedback;
mod gradebook;
mod html;
mod platforms;
mod table;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::results::{Graded, Results};
use crate::{files, format};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Html,
    Gradescope,
    Prairielearn,
    Autolab,
}

#[derive(clap::Args)]
pub struct Output {
    /// [default: what the name in --out suggests, or else table]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the report here instead of to stdout
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// In the table, show for everyone which test caught which bug and why tests failed
    #[arg(long)]
    details: bool,
    /// Also write a text file for each submission, fit to be given to the student
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    gradebook: gradebook::Options,
}

impl Output {
    fn format(&self) -> Format {
        if self.gradebook.has_sheet() {
            return Format::Csv;
        }
        let suggested = || format::suggested(self.out.as_deref());
        self.format.or_else(suggested).unwrap_or(Format::Table)
    }

    /// Whether the report is an autograder's, about one student and for that student's eyes.
    pub fn is_for_a_platform(&self) -> bool {
        matches!(
            self.format(),
            Format::Gradescope | Format::Prairielearn | Format::Autolab
        )
    }

    /// Refuses, before grading starts, what would keep the report from being written.
    pub fn check(&self, assignment: &str, maximum: f64) -> Result<()> {
        self.check_format()?;
        self.gradebook.check(assignment, maximum)
    }

    pub fn has_sheet(&self) -> bool {
        self.gradebook.has_sheet()
    }

    /// Refuses an `--out` that names what can only be someone's input.
    pub fn check_target(&self) -> Result<()> {
        let Some(path) = &self.out else { return Ok(()) };
        let is = |extension: &str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        if ["zip", "xlsx", "xls", "ods", "rs", "toml"]
            .into_iter()
            .any(is)
        {
            bail!(
                "no report is of the kind that {} suggests; use .csv, .html, .json or .txt",
                path.display()
            );
        }
        let is_sheet = |text: String| {
            ["Points Possible", "Participant "]
                .iter()
                .any(|mark| text.contains(mark))
        };
        if is("csv") && !self.has_sheet() && files::read_text(path).is_ok_and(is_sheet) {
            bail!(
                "{} is a platform's sheet and would be lost; to fill it in, give it to --gradebook",
                path.display()
            );
        }
        Ok(())
    }

    fn check_format(&self) -> Result<()> {
        if self.format.is_some_and(|asked| asked != self.format()) {
            bail!("--gradebook writes csv; leave out --format");
        }
        Ok(())
    }

    /// Writes the report whatever happened, and then fails if the grader did.
    pub fn write(&self, results: &Results) -> Result<()> {
        self.check_format()?;
        format::deliver(self.out.as_deref(), &self.render(results)?)?;
        if let Some(folder) = &self.feedback {
            feedback::write_letters(results, folder)?;
        }
        let mut errors = results
            .submissions
            .iter()
            .filter_map(|graded| graded.grader_error.as_ref());
        match (errors.next(), results.submissions.len()) {
            (None, _) => Ok(()),
            (Some(error), 1) => bail!("{error}"),
            (Some(error), all) => bail!(
                "{} of {all} submissions could not be graded: {error}",
                errors.count() + 1
            ),
        }
    }

    fn render(&self, results: &Results) -> Result<String> {
        let only = || -> Result<&Graded> {
            match &results.submissions[..] {
                [only] => Ok(only),
                all => bail!(
                    "this format is for one submission, and there are {}",
                    all.len()
                ),
            }
        };
        Ok(match self.format() {
            Format::Table => table::render(results, self.details),
            Format::Json => format::json(results)?,
            Format::Csv => self.gradebook.render(results)?,
            Format::Html => html::render(results)?,
            Format::Gradescope => platforms::gradescope(results, only()?)?,
            Format::Prairielearn => platforms::prairielearn(results, only()?)?,
            Format::Autolab => platforms::autolab(results, only()?)?,
        })
    }
}

/// What Gradescope shows if the grader is killed before it can write anything.
pub fn failure_for_gradescope() -> Result<String> {
    let results = Results::of_failure(&anyhow::anyhow!("the grader was killed"));
    platforms::gradescope(&results, &results.submissions[0])
}
