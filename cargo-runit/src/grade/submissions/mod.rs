//! Finds each student's files, in a platform's export or a plain folder, zipped or not.

mod archive;
mod canvas;
mod entry;
mod gradescope;
mod layout;
mod moodle;
mod names;
mod search;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::results::Student;
use crate::build::Remark;
use entry::Entry;

pub struct Submission {
    pub id: String,
    pub students: Vec<Student>,
    entries: Vec<Entry>,
    /// Whether its entry is named after the student, and so says nothing of what it is.
    is_bare: bool,
}

/// `path` is an export, a folder or zip with one entry a student, or one student's work.
pub fn find(path: &Path, wanted: &[&str]) -> Result<Vec<Submission>> {
    let mut class = layout::submissions(Entry::at(path)?, wanted)
        .with_context(|| format!("cannot read the submissions in {}", path.display()))?;
    ensure!(
        !class.is_empty(),
        "there are no submissions in {}",
        path.display()
    );
    class.sort_by(|a, b| a.id.cmp(&b.id));
    number_namesakes(&mut class);
    Ok(class)
}

/// `path` is one student's, whatever is in it.
pub fn one(path: &Path, wanted: &[&str]) -> Result<Submission> {
    let exported = find(path, wanted).map_or(0, |class| {
        class.iter().filter(|it| !it.students.is_empty()).count()
    });
    ensure!(
        exported < 2,
        "this format is for one submission, and the export has {exported}"
    );
    Entry::at(path).map(Submission::bare)
}

impl Submission {
    fn bare(entry: Entry) -> Submission {
        Submission {
            id: entry.stem().to_owned(),
            students: Vec::new(),
            entries: vec![entry],
            is_bare: true,
        }
    }

    /// The text of the file that stands for `name`, or what to tell the student.
    pub fn file(&self, name: &str, wanted: &[&str]) -> Result<Result<String, Remark>> {
        search::file(self, name, wanted)
    }
}

/// Ids become file names, so they must differ in more than letter case.
fn number_namesakes(class: &mut [Submission]) {
    let mut taken: HashSet<_> = class.iter().map(|it| it.id.to_lowercase()).collect();
    let mut counts = HashMap::<String, usize>::new();
    for Submission { id, .. } in class {
        let count = counts.entry(id.to_lowercase()).or_default();
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{id}-{count}").to_lowercase()) {
                *count += 1;
            }
            *id = format!("{id}-{count}");
        }
    }
}
