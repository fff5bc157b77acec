//! Finds the lines of source that a report quotes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::outcome::Place;

/// The most lines quoted for one call.
const LINE_LIMIT: usize = 8;

#[derive(Default)]
pub struct Sources(HashMap<String, Vec<String>>);

impl Sources {
    /// The line at `place` and those up to the end of the call there, with a fixed indent.
    /// Empty where the source is not at hand.
    pub fn quote(&mut self, place: &Place) -> Vec<String> {
        let lines = self
            .0
            .entry(place.file.clone())
            .or_insert_with(|| read(&place.file));
        let lines = lines
            .get((place.line as usize).wrapping_sub(1)..)
            .unwrap_or_default();
        let margin = lines
            .first()
            .map_or(0, |first| first.len() - first.trim_start().len());
        let mut open = 0;
        let mut quoted = Vec::new();
        for line in lines.iter().take(LINE_LIMIT) {
            let indent = (line.len() - line.trim_start().len()).saturating_sub(margin);
            quoted.push(format!("    {:indent$}{}", "", line.trim()));
            // Every other piece between double quotes is inside a string.
            let code: String = line.replace("\\\"", "").split('"').step_by(2).collect();
            open += code.matches('(').count() as isize - code.matches(')').count() as isize;
            if open <= 0 {
                break;
            }
        }
        quoted
    }
}

/// rustc gives paths from the workspace's root, which is at or above one of these folders.
fn read(file: &str) -> Vec<String> {
    let starts = [
        env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
        env::current_exe().ok(),
        env::current_dir().ok(),
    ];
    let roots = starts.iter().flatten().flat_map(|start| start.ancestors());
    // A member's own `src/lib.rs` must not be taken for that of a package at the root.
    let (likely, others): (Vec<&Path>, Vec<&Path>) =
        roots.partition(|root| root.join("Cargo.lock").exists());
    let bytes = likely
        .iter()
        .chain(&others)
        .find_map(|root| fs::read(root.join(file)).ok());
    String::from_utf8_lossy(&bytes.unwrap_or_default())
        .lines()
        .map(str::to_owned)
        .collect()
}
