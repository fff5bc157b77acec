//! Finds each student's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fs_err as fs;
use walkdir::{DirEntry, WalkDir};

use crate::build::{Remark, SOURCE_LIMIT};
use crate::files;

pub struct Submission {
    pub id: String,
    pub students: Vec<super::results::Student>,
    root: PathBuf,
}

/// `path` is a folder with one entry a student, or one student's folder or file.
pub fn find(path: &Path, wanted: &[&str]) -> Result<Vec<Submission>> {
    let path = fs::canonicalize(path)?;
    let entries = WalkDir::new(&path)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_litter(entry));
    let mut roots = entries
        .map(|entry| Ok(entry?.into_path()))
        .collect::<Result<Vec<_>>>()?;
    let is_own = |entry: &PathBuf| {
        ["Cargo.toml", "src", "tests"]
            .iter()
            .any(|name| entry.ends_with(name))
            || wanted.iter().any(|name| is_named(entry, name))
    };
    if path.is_file() || roots.iter().any(is_own) {
        roots = vec![path.clone()];
    }
    roots.retain(|root| {
        root.is_dir()
            || root
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
    });
    ensure!(
        !roots.is_empty(),
        "there are no submissions in {}",
        path.display()
    );
    let id = |root: &Path| {
        if root.is_dir() {
            root.file_name()
        } else {
            root.file_stem()
        }
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
    };
    Ok(roots
        .into_iter()
        .map(|root| Submission {
            id: id(&root),
            students: Vec::new(),
            root,
        })
        .collect())
}

/// `path` is one student's, whatever is in it.
pub fn one(path: &Path) -> Result<Submission> {
    let root = fs::canonicalize(path)?;
    Ok(Submission {
        id: root
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        students: Vec::new(),
        root,
    })
}

impl Submission {
    /// The text of the file that stands for `name`, or what to tell the student.
    pub fn file(&self, name: &str, wanted: &[&str]) -> Result<Result<String, Remark>> {
        let mut found: Vec<(PathBuf, String)> = Vec::new();
        // Links are not followed: one could lead to the solution.
        for entry in WalkDir::new(&self.root)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_litter(entry))
        {
            let entry = entry?;
            let is_unnamed =
                entry.depth() == 0 && wanted.iter().all(|name| !is_named(entry.path(), name));
            if entry.file_type().is_file()
                && (is_named(entry.path(), name) || (is_unnamed && name == wanted[0]))
            {
                if entry.metadata()?.len() > SOURCE_LIMIT {
                    return Ok(Err(Remark::new(format!(
                        "refused: {name} is larger than {} MiB",
                        SOURCE_LIMIT >> 20
                    ))));
                }
                let text = files::read_text(entry.path())?;
                if found.iter().all(|(_, other)| *other != text) {
                    found.push((entry.path().strip_prefix(&self.root)?.to_owned(), text));
                }
            }
        }
        Ok(match found.len() {
            0 => Err(Remark::new(format!("{name} is missing"))),
            1 => Ok(found.remove(0).1),
            _ => Err(
                Remark::new(format!("several different files could be {name}; keep one"))
                    .with(found.iter().map(|(path, _)| path.to_string_lossy())),
            ),
        })
    }
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX" || name == "target"
}

/// Letter case, separators and a resubmission's number do not matter.
fn is_named(path: &Path, wanted: &str) -> bool {
    let letters = |name: &str| {
        Some(
            name.to_lowercase()
                .strip_suffix(".rs")?
                .replace(|c: char| !c.is_alphanumeric(), ""),
        )
    };
    let (Some(own), Some(wanted)) = (
        path.file_name()
            .and_then(|name| letters(&name.to_string_lossy())),
        letters(wanted),
    ) else {
        return false;
    };
    own.strip_prefix(&wanted)
        .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit()))
}
