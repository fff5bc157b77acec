//! Grades as CSV: a plain table, or a platform's own sheet filled in.

mod canvas;
mod directory;
mod groups;
mod matching;
mod moodle;
mod plain;
mod roster;
mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use roster::Roster;
use sheet::Sheet;

use crate::grade::results::{Results, rounded};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Fill in this CSV, downloaded from Canvas or Moodle; implies --format csv
    #[arg(long, value_name = "SHEET")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill in [default: the assignment's]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Convert scores to the gradebook's maximum, where it is not the assignment's
    #[arg(long, requires = "gradebook")]
    scale: bool,
    /// A CSV of who is in which group, so that each member gets the group's grade
    #[arg(long, value_name = "CSV", requires = "gradebook")]
    groups: Option<PathBuf>,
}

impl Options {
    pub fn has_sheet(&self) -> bool {
        self.gradebook.is_some()
    }

    /// Finds what is wrong with the sheet, before any time is spent on grading.
    pub fn check(&self, assignment: &str, maximum: f64) -> Result<()> {
        if let Some(path) = &self.gradebook {
            self.open(path, assignment, Some(maximum))?;
        }
        Ok(())
    }

    pub fn render(&self, results: &Results) -> Result<String> {
        let Some(path) = &self.gradebook else {
            return plain::render(results);
        };
        let maximum = results.submissions.first().map(|graded| graded.max_score);
        let (sheet, roster) = self.open(path, &results.assignment, maximum)?;
        fill(sheet, &roster, results)
    }

    fn open(&self, path: &Path, assignment: &str, maximum: Option<f64>) -> Result<(Sheet, Roster)> {
        let read = || {
            let sheet = Sheet::read(path)?;
            let column = self.column.as_deref();
            let roster = if canvas::recognises(&sheet) {
                canvas::roster(&sheet, column, assignment)?
            } else if moodle::recognises(&sheet) {
                moodle::roster(&sheet, column)?
            } else {
                bail!(
                    "it is neither Canvas's gradebook export, whose first line has the headers \
                     Student and ID, nor Moodle's grading worksheet, whose rows below the header \
                     line start like \"Participant 12\""
                );
            };
            roster.check(&sheet)?;
            if let Some(maximum) = maximum.map(rounded) {
                ensure!(
                    self.scale || maximum == rounded(roster.maximum),
                    "{:?} is out of {}, and the assignment is out of {maximum}; \
                     change one of them, or pass --scale",
                    sheet.header.cell(roster.column),
                    roster.maximum
                );
            }
            Ok((sheet, roster))
        };
        let (sheet, mut roster) =
            read().with_context(|| format!("cannot fill in {}", path.display()))?;
        if let Some(path) = &self.groups {
            groups::assign(path, &mut roster)
                .with_context(|| format!("cannot read groups from {}", path.display()))?;
        }
        Ok((sheet, roster))
    }
}

fn fill(mut sheet: Sheet, roster: &Roster, results: &Results) -> Result<String> {
    let matched = matching::pair(roster, &results.submissions)?;
    let (mut absent, mut failed, mut excused) = (Vec::new(), Vec::new(), Vec::new());
    let mut filled = 0;
    for (person, graded) in roster.people.iter().zip(matched.submissions) {
        let cells = &mut sheet.rows[person.row].cells;
        for &column in &roster.student_text {
            cells[column] = sheet::as_text(&cells[column]);
        }
        let cell = &mut cells[roster.column];
        match graded {
            None => absent.push(person.to_string()),
            Some(graded) if graded.grader_error.is_some() => failed.push(person.to_string()),
            Some(_) if cell.trim().eq_ignore_ascii_case("EX") => excused.push(person.to_string()),
            Some(graded) => {
                let factor = match rounded(graded.max_score) == rounded(roster.maximum) {
                    true => 1.0,
                    false => roster.maximum / graded.max_score,
                };
                let grade = rounded(graded.score * factor);
                *cell = format!("{grade:.2}").replace('.', roster.decimal_mark);
                filled += 1;
            }
        }
    }
    eprintln!(
        "Filled in {:?} for {filled} of {} students.",
        sheet.header.cell(roster.column),
        roster.people.len()
    );
    list("Students with no submission, left as they were", &absent);
    list(
        "Students whom the grader failed on, left as they were",
        &failed,
    );
    list("Excused students, left as they were", &excused);
    list("Submissions with no student", &matched.strays);
    sheet.render()
}

fn list(title: &str, entries: &[String]) {
    if !entries.is_empty() {
        eprintln!("{title}:\n  {}", entries.join("\n  "));
    }
}
