//! The files in `correct/` and `buggy/`, and what their opening comments say.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::settings::Amount;
use crate::files;
use crate::suggest::did_you_mean;

pub struct Variant {
    pub name: String,
    /// From the assignment's folder.
    pub path: PathBuf,
    pub text: String,
    pub is_buggy: bool,
    /// A bug's hint, or the freedom that a correct implementation uses.
    pub note: Option<String>,
    pub weight: f64,
}

pub fn read_variants(assignment: &Path, folder: &str, is_buggy: bool) -> Result<Vec<Variant>> {
    let mut variants: Vec<Variant> = Vec::new();
    let paths = if assignment.join(folder).is_dir() {
        files::below(&assignment.join(folder))?
    } else {
        Vec::new()
    };
    for file in paths.iter().filter(|path| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
    }) {
        let name = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name.starts_with('.') {
            continue;
        }
        let (path, text) = (
            file.strip_prefix(assignment)?.to_owned(),
            files::read_text(file)?,
        );
        ensure!(
            variants.iter().all(|other| other.name != name),
            "{}: another variant has this name",
            path.display()
        );
        if let Some(help) = misspelt_key(&text) {
            bail!(
                "{}: unknown key in the opening comment{help}",
                path.display()
            );
        }
        let amount = |text: String| {
            text.parse()
                .ok()
                .and_then(|number: f64| Amount::try_from(number).ok())
        };
        let weight = header(&text, "weight").map_or(Some(Amount(1.0)), amount);
        let weight = weight
            .with_context(|| {
                format!(
                    "{}: a weight is a number from 0 up, such as 1.5",
                    path.display()
                )
            })?
            .0;
        let note = header(&text, if is_buggy { "hint" } else { "freedom" });
        variants.push(Variant {
            name,
            path,
            text,
            is_buggy,
            note,
            weight,
        });
    }
    Ok(variants)
}

const KEYS: [&str; 3] = ["hint", "weight", "freedom"];

/// The lines of the comment that opens a file.
fn opening(text: &str) -> impl Iterator<Item = &str> {
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| line.is_empty() || line.starts_with("//"));
    lines.map(|line| line.trim_start_matches(['/', '!']).trim())
}

/// Such a line would be taken for more of a hint, and shown to students.
fn misspelt_key(text: &str) -> Option<String> {
    let words =
        opening(text).filter_map(|line| Some(line.split_once(':')?.0.trim().to_lowercase()));
    let mut near = words.filter(|word| {
        KEYS.iter()
            .any(|key| strsim::damerau_levenshtein(word, key) == 1)
    });
    near.next().map(|word| did_you_mean(&word, KEYS))
}

/// The value of `key:` in the comment that opens a file. Text runs on to an empty line or another key.
fn header(text: &str, key: &str) -> Option<String> {
    let mut lines = opening(text);
    let value_of = |line: &str, key: &str| {
        let (name, value) = line.split_once([':', '='])?;
        name.trim()
            .eq_ignore_ascii_case(key)
            .then(|| value.trim().to_owned())
    };
    let first = lines.by_ref().find_map(|line| value_of(line, key))?;
    let runs_on = |line: &&str| {
        key != "weight" && !line.is_empty() && KEYS.iter().all(|key| value_of(line, key).is_none())
    };
    Some(
        lines
            .take_while(runs_on)
            .fold(first, |text, line| text + " " + line)
            .trim()
            .to_owned(),
    )
}
