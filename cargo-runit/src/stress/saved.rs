//! The folder of failures. Nothing in it is ever replaced.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;

pub const INPUT: &str = "input.txt";

/// The saved inputs, newest first.
pub fn inputs(folder: &Path) -> Vec<PathBuf> {
    let numbered = |entry: fs::DirEntry| {
        let number: u64 = entry
            .file_name()
            .to_str()?
            .strip_prefix("failure-")?
            .parse()
            .ok()?;
        Some((number, entry.path().join(INPUT))).filter(|(_, input)| input.is_file())
    };
    let mut found: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(numbered)
        .collect();
    found.sort();
    found.into_iter().rev().map(|(_, input)| input).collect()
}

/// Puts the files in a new folder `KIND-N`, unless one holds them already. Returns its input.
pub fn save(folder: &Path, kind: &str, files: &[(&str, &[u8])]) -> Result<PathBuf> {
    fs::create_dir_all(folder).context("name a folder that can be written with --out")?;
    let mut number = 0;
    loop {
        number += 1;
        let own = folder.join(format!("{kind}-{number}"));
        let holds = |(name, bytes): &(&str, &[u8])| {
            fs::read(own.join(name)).is_ok_and(|held| held == *bytes)
        };
        match fs::create_dir(&own) {
            Ok(()) => files
                .iter()
                .try_for_each(|(name, bytes)| fs::write(own.join(name), bytes))?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            Err(_) if !files.iter().all(holds) => continue,
            Err(_) => {}
        }
        return Ok(own.join(INPUT));
    }
}
