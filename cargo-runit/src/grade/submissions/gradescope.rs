//! Gradescope's export: a folder a submission, and a YAML file that says whose each is.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::entry::Entry;
use super::{Submission, names};
use crate::grade::results::Student;

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Record {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn submissions(metadata: &Entry, entries: &[Entry]) -> Result<Vec<Submission>> {
    let mut records = read(metadata).with_context(|| format!("cannot read {METADATA}"))?;
    let mut class = Vec::new();
    for entry in entries.iter().filter(|entry| entry.could_be_work()) {
        let bare = Submission::bare(entry.clone());
        class.push(match records.remove(&bare.id) {
            Some(record) => submission(bare.id, record, bare.entries),
            None => bare,
        });
    }
    // Those whose folder is gone are told that their files are missing.
    let absent = records.into_iter();
    class.extend(absent.map(|(key, record)| submission(key, record, Vec::new())));
    Ok(class)
}

fn read(metadata: &Entry) -> Result<BTreeMap<String, Record>> {
    // It holds the results of every attempt, so a large class passes the default budget.
    let options = serde_saphyr::options! { budget: None };
    let text = metadata.unpacked()?;
    Ok(serde_saphyr::from_reader_with_options(text, options)?)
}

fn submission(key: String, record: Record, entries: Vec<Entry>) -> Submission {
    let given = |text: Option<String>| text.filter(|text| !text.is_empty());
    let student = |submitter: Submitter| Student {
        name: names::readable(&submitter.name.unwrap_or_default()),
        id: given(submitter.sid),
        email: given(submitter.email),
        platform: None,
    };
    let students: Vec<_> = record.submitters.into_iter().map(student).collect();
    let named = students.iter().map(|student| student.name.as_str());
    let named: Vec<_> = named.filter(|name| !name.is_empty()).collect();
    Submission {
        id: match named.is_empty() {
            true => key,
            false => named.join(" + "),
        },
        students,
        entries,
        is_bare: false,
    }
}
