//! Lays out assignments and classes for the grading benchmarks, and runs the grader on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::measure;

pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

pub fn example() -> PathBuf {
    repository().join("examples/graph-assignment")
}

pub fn work() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/course")
}

pub fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, text)?)
}

pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Ok(Vec::new());
    };
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The example cut down to its suite part, its solution and 48 of its bugs.
pub fn one_layout() -> Result<PathBuf> {
    let folder = work().join("one-layout");
    let settings = format!(
        "name = 'Graph'\nsolution = {:?}\nmodule = 'src/graph.rs'\nstaff-suite = {:?}\n[tests]\nfile = 'graphtest.rs'\npoints = 40",
        repository().join("graph"),
        repository().join("graph-tests/src/graphtest.rs"),
    );
    write(&folder.join("assignment.toml"), settings)?;
    for bug in files(&example().join("buggy"))?.iter().take(48) {
        write(
            &folder
                .join("buggy")
                .join(bug.file_name().unwrap_or_default()),
            fs::read(bug)?,
        )?;
    }
    Ok(folder)
}

/// Copies of a sample submission, each with a comment that keeps it out of the cache.
pub fn class(sample: &str, size: usize) -> Result<PathBuf> {
    let (folder, now) = (work().join("class"), SystemTime::now());
    let _ = fs::remove_dir_all(&folder);
    for file in files(&example().join("submissions").join(sample))? {
        let text = fs::read_to_string(&file)?;
        for copy in 0..size {
            let path = folder
                .join(format!("copy-{copy}"))
                .join(file.file_name().unwrap_or_default());
            write(&path, format!("{text}// {copy} {now:?}\n"))?;
        }
    }
    Ok(folder)
}

pub fn build_grader() -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--release",
        "-p",
        "cargo-runit",
        "--target-dir",
        "target",
    ]);
    measure::command(cargo.current_dir(repository())).map(drop)
}

pub fn grader(assignment: &Path, submissions: &Path) -> Command {
    let mut command = Command::new(repository().join("target/release/cargo-runit"));
    command
        .arg("grade")
        .args([assignment, submissions])
        .arg("--format=json");
    command.env("RUNIT_CACHE", work().join("cache"));
    command
}

/// How many bugs each copy caught, which must be the same for all.
pub fn caught(json: &str, size: usize) -> Result<usize> {
    let results: Value = serde_json::from_str(json)?;
    let submissions = results["submissions"].as_array().into_iter().flatten();
    let counts: Vec<_> = submissions
        .map(|graded| graded["tests"]["caught"].as_array().map_or(0, Vec::len))
        .collect();
    ensure!(
        counts.len() == size && counts.iter().all(|&count| count == counts[0]),
        "copies got different grades"
    );
    Ok(counts[0])
}
