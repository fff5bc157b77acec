//! The project that students start from, and what would go wrong if they got it as it is.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Assignment;
use crate::files;

impl Assignment {
    pub fn starter(&self) -> PathBuf {
        self.folder.join("starter")
    }

    /// Without a copy of the framework that the instructor may have put there to try it.
    pub fn starter_files(&self) -> Result<Vec<PathBuf>> {
        let mut paths = files::below(&self.starter())?;
        paths.retain(|path| !path.starts_with(self.starter().join("runit")));
        Ok(paths)
    }

    pub fn starter_defects(&self) -> Result<Vec<String>> {
        let paths = self.starter_files()?;
        let mut defects = Vec::new();
        for path in &paths {
            let (text, shown) = (
                files::read_text(path)?,
                path.strip_prefix(&self.folder)?.display(),
            );
            let answers = self
                .variants
                .iter()
                .map(|variant| &variant.text)
                .chain([&self.staff_suite]);
            if answers.into_iter().any(|answer| gives_away(&text, answer)) {
                defects.push(format!("{shown} is one of the answers"));
            }
            if path.ends_with("Cargo.toml") && points_outside(&text) {
                defects.push(format!("{shown} must find the framework in the handout: `runit = {{ path = \"runit\" }}`"));
            }
        }
        let is_there = |name: &&str| {
            paths.iter().any(|path| {
                path.file_name()
                    .is_some_and(|own| own.eq_ignore_ascii_case(name))
            })
        };
        let absent = self
            .settings
            .files()
            .into_iter()
            .filter(|name| !is_there(name));
        defects.extend(absent.map(|name| {
            format!("starter/ has no {name}, which assignment.toml expects students to hand in")
        }));
        Ok(defects)
    }
}

/// Whether `text` holds nearly all the code of `answer`. A skeleton holds only its signatures.
fn gives_away(text: &str, answer: &str) -> bool {
    fn code(text: &str) -> HashSet<&str> {
        let lines = text
            .lines()
            .map(|line| line.split("//").next().unwrap_or("").trim());
        lines
            .filter(|line| line.contains(char::is_alphanumeric))
            .collect()
    }
    let (text, answer) = (code(text), code(answer));
    10 * answer.intersection(&text).count() > 9 * answer.len()
}

fn points_outside(manifest: &str) -> bool {
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let mut needs = ["dependencies", "dev-dependencies"]
        .into_iter()
        .filter_map(|section| manifest.get(section)?.get("runit"));
    needs.any(|runit| {
        let path = runit.get("path").and_then(|path| path.as_str());
        path.is_none_or(|path| Path::new(path.trim_start_matches("./")) != Path::new("runit"))
    })
}
