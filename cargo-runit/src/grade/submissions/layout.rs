//! Decides whether a folder or zip is an export, a plain class, or one student's work.

use std::collections::BTreeMap;

use anyhow::Result;

use super::entry::Entry;
use super::{Submission, canvas, gradescope, moodle, names, search};
use crate::grade::results::Student;

const WRAPPER_LIMIT: usize = 8;

/// What a platform wrote into the name of an entry.
pub struct Label<'a> {
    pub id: String,
    pub student: Student,
    /// The name that the student gave it.
    pub file: &'a str,
}

pub fn submissions(top: Entry, wanted: &[&str]) -> Result<Vec<Submission>> {
    if !top.has_children() {
        return Ok(vec![Submission::bare(top)]);
    }
    let entries = top.children()?;
    if let Some(class) = evident_class(&entries, wanted, WRAPPER_LIMIT)? {
        return Ok(class);
    }
    let is_own = entries
        .iter()
        .any(|entry| marks_a_project(entry) || names::stands_for(&entry.name, wanted).is_some());
    let class = one_each(&entries);
    Ok(match is_own || (top.is_zip() && class.len() == 1) {
        true => vec![Submission::bare(top)],
        false => class,
    })
}

/// The class in `entries` or in a wrapper among them, if they cannot be one student's.
fn evident_class(
    entries: &[Entry],
    wanted: &[&str],
    wrappers: usize,
) -> Result<Option<Vec<Submission>>> {
    if let Some(metadata) = entries.iter().find(|it| it.name == gradescope::METADATA) {
        return gradescope::submissions(metadata, entries).map(Some);
    }
    if entries.iter().any(|it| moodle::label(&it.name).is_some()) {
        return Ok(Some(by_label(entries, moodle::label)));
    }
    if canvas::is_export(entries) {
        return Ok(Some(by_label(entries, canvas::label)));
    }
    if entries.iter().any(marks_a_project) {
        return Ok(None);
    }
    if has_several_authors(entries, wanted) {
        return Ok(Some(one_each(entries)));
    }
    let mut inner = entries.iter().filter(|entry| entry.has_children());
    if let (Some(wrapper), None, 1..) = (inner.next(), inner.next(), wrappers)
        // One that cannot be opened is a student's, who is told so.
        && let Ok(children) = wrapper.children()
        && let Some(mut class) = evident_class(&children, wanted, wrappers - 1)?
    {
        let beside = entries.iter().filter(|entry| entry.is_source());
        class.extend(beside.cloned().map(Submission::bare));
        return Ok(Some(class));
    }
    Ok(None)
}

fn marks_a_project(entry: &Entry) -> bool {
    matches!(entry.name.as_str(), "Cargo.toml" | "src" | "tests")
}

/// Whether two entries could each be a different student's copy of one wanted file.
fn has_several_authors(entries: &[Entry], wanted: &[&str]) -> bool {
    let others = entries.iter().filter(|entry| {
        entry.could_be_work()
            && names::stands_for(&entry.name, wanted).is_none()
            && !["main.rs", "lib.rs", "mod.rs", "build.rs"].contains(&entry.name.as_str())
    });
    others.clone().count() > 1
        && wanted.iter().any(|name| {
            let holds = |entry: &&Entry| {
                search::has_candidate(&Submission::bare((*entry).clone()), name, wanted)
            };
            others.clone().filter(holds).nth(1).is_some()
        })
}

fn one_each(entries: &[Entry]) -> Vec<Submission> {
    let work = entries.iter().filter(|entry| entry.could_be_work());
    work.cloned().map(Submission::bare).collect()
}

/// Work without a label is graded under its own name, so that none is lost.
fn by_label(entries: &[Entry], label: fn(&str) -> Option<Label<'_>>) -> Vec<Submission> {
    let (mut labelled, mut others) = (BTreeMap::new(), Vec::new());
    for entry in entries {
        let Some(Label { id, student, file }) = label(&entry.name) else {
            others.push(entry.clone());
            continue;
        };
        let submission = labelled.entry(id.clone()).or_insert_with(|| Submission {
            id,
            students: vec![student],
            entries: Vec::new(),
            is_bare: false,
        });
        submission.entries.push(Entry {
            name: file.to_owned(),
            content: entry.content.clone(),
        });
    }
    labelled.into_values().chain(one_each(&others)).collect()
}
