//! Canvas's export: `name[_LATE]_userid_fileid_file`, or `[LATE_]anon_id_fileid_file`.

use std::collections::HashSet;

use super::entry::Entry;
use super::layout::Label;
use super::names::is_number;
use crate::grade::results::{Platform, Student};

/// Names such as `hw_1_2026_NAME.zip` fit the pattern too, but repeat what would be a file's id.
pub fn is_export(entries: &[Entry]) -> bool {
    let files = entries.iter().filter(|entry| !entry.is_folder());
    let uploads: Vec<_> = files
        .filter_map(|file| file.name.strip_suffix(label(&file.name)?.file))
        .collect();
    let distinct = uploads.iter().collect::<HashSet<_>>().len();
    let others = entries
        .iter()
        .filter(|entry| entry.could_be_work() && label(&entry.name).is_none());
    distinct * 2 > uploads.len() && distinct >= others.count()
}

pub fn label(name: &str) -> Option<Label<'_>> {
    let parts: Vec<_> = name.split('_').collect();
    let fits = |at: usize| match parts[at..] {
        [user, ref rest @ ..] if is_number(user) || parts[..at].ends_with(&["anon"]) => {
            matches!(rest, ["text.html" | "link.html"])
                || matches!(rest, [file, _, ..] if is_number(file))
        }
        _ => false,
    };
    let mut at = (1..parts.len()).find(|&at| fits(at))?;
    // Of three numbers in a row, a short first one ends a group's name, as in `team_7`.
    let is_marked = matches!(parts[at - 1], "LATE" | "anon");
    if !is_marked && parts[at].len() <= 2 && fits(at + 1) {
        let is_text = !is_number(parts[at + 2]);
        at += usize::from(is_text || parts[at + 2].len() >= parts[at + 1].len());
    }
    let owner = parts[..at].iter().copied().filter(|&part| part != "LATE");
    let owner = owner.collect::<Vec<_>>().join("_");
    let id = format!("{owner}_{}", parts[at]);
    let student = match owner.as_str() {
        "anon" => Student {
            name: id.clone(),
            ..Student::default()
        },
        _ => Student {
            name: owner,
            id: Some(parts[at].to_owned()),
            email: None,
            platform: Some(Platform::Canvas),
        },
    };
    let file = name.splitn(at + 3, '_').last()?;
    Some(Label { id, student, file })
}
