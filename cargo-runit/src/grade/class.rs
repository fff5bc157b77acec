//! Grades many submissions at once. One that goes wrong never stops the others.

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::bench::Bench;
use super::implementation::StaffTest;
use super::results::{Graded, ImplementationGrade, SuiteGrade};
use super::scoring::{check_weights, grade_module, grade_suite, staff_tests};
use super::submissions::Submission;
use crate::assignment::settings;
use crate::parallel;

/// The two parts of one submission are jobs of their own, so that even one uses two cores.
#[derive(Clone, Copy)]
enum Part<'a> {
    Tests(&'a settings::Tests),
    Implementation(&'a settings::Implementation),
}

enum PartGrade {
    Tests(SuiteGrade),
    Implementation(ImplementationGrade),
}

/// Refuses an assignment that would give wrong grades, and lists its staff tests.
pub fn prepare(bench: &Bench) -> Result<Vec<StaffTest>> {
    if let Some(error) = bench.build_errors().next() {
        bail!("{error}\n`cargo runit check` lists all that is wrong with the assignment");
    }
    let Some(part) = &bench.assignment.settings.implementation else {
        return Ok(Vec::new());
    };
    let staff = staff_tests(bench)?;
    check_weights(part, &staff)?;
    Ok(staff)
}

pub fn blank(submission: &Submission, settings: &settings::Settings) -> Graded {
    Graded {
        id: submission.id.clone(),
        students: submission.students.clone(),
        max_score: settings.max_score(),
        ..Graded::default()
    }
}

pub fn grade(bench: &Bench, submissions: &[Submission], jobs: usize) -> Result<Vec<Graded>> {
    let (staff, settings) = (prepare(bench)?, &bench.assignment.settings);
    let parts: Vec<_> = settings
        .tests
        .iter()
        .map(Part::Tests)
        .chain(settings.implementation.iter().map(Part::Implementation))
        .collect();
    let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len} files, {eta} left")?;
    let progress = ProgressBar::new((submissions.len() * parts.len()) as u64).with_style(style);
    let work = submissions
        .iter()
        .flat_map(|submission| parts.iter().map(move |&part| (submission, part)));
    let grades = parallel::map(jobs, work, |(submission, part)| {
        let grade = grade_part(bench, &staff, submission, part);
        progress.inc(1);
        grade
    });
    progress.finish_and_clear();

    let mut grades = grades.into_iter();
    let collect = |submission: &Submission| {
        let mut graded = blank(submission, settings);
        for grade in grades.by_ref().take(parts.len()) {
            match grade {
                Ok((grade, unpledged)) => {
                    graded.missing_pledge.extend(unpledged);
                    match grade {
                        PartGrade::Tests(grade) => {
                            (graded.score, graded.tests) = (graded.score + grade.score, Some(grade))
                        }
                        PartGrade::Implementation(grade) => {
                            (graded.score, graded.implementation) =
                                (graded.score + grade.score, Some(grade))
                        }
                    }
                }
                Err(error) => graded.grader_error = Some(format!("{error:#}")),
            }
        }
        graded
    };
    Ok(submissions.iter().map(collect).collect())
}

/// The grade, and the file's name if it lacks the pledge.
fn grade_part(
    bench: &Bench,
    staff: &[StaffTest],
    submission: &Submission,
    part: Part,
) -> Result<(PartGrade, Option<String>)> {
    let settings = &bench.assignment.settings;
    let name = match part {
        Part::Tests(part) => &part.file.0,
        Part::Implementation(part) => &part.file.0,
    };
    let text = submission.file(name, &settings.files())?;
    let grade = match part {
        Part::Tests(part) => PartGrade::Tests(grade_suite(bench, part, text.as_deref())?),
        Part::Implementation(part) => {
            PartGrade::Implementation(grade_module(bench, part, staff, text.as_deref())?)
        }
    };
    // A pledge may be wrapped over several lines of comment, and punctuated any way.
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let is_unpledged = matches!((&text, &settings.pledge), (Ok(text), Some(pledge)) if !letters(text).contains(&letters(pledge)));
    Ok((grade, is_unpledged.then(|| name.clone())))
}
