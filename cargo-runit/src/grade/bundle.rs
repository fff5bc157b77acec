//! `cargo runit bundle`.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::report::failure_for_gradescope;
use crate::assignment::Assignment;
use crate::build::Toolchain;
use crate::build::export::{self, Tree};
use crate::{Finding, files};

/// This program's own files, so that the platform can build the very same grader.
const OWN_SOURCE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/source.rs"));
const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../gradescope/setup.sh")),
    (
        "run_autograder",
        include_str!("../../gradescope/run_autograder"),
    ),
];

/// Make a Gradescope autograder. It holds the answers, so it is for staff only
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit bundle my-assignment --out autograder.zip")]
pub struct Bundle {
    /// The folder that holds assignment.toml
    assignment: PathBuf,
    #[arg(long, value_name = "PATH", default_value = "autograder.zip")]
    out: PathBuf,
}

impl Bundle {
    pub fn run(self) -> Result<Finding> {
        let assignment = Assignment::load(&self.assignment)?;
        let mut tree = Tree::new();
        for (folder, files) in [
            ("assignment", assignment_files(&assignment)?),
            ("grader", grader_files()?),
        ] {
            tree.extend(
                files
                    .into_iter()
                    .map(|(path, bytes)| (Path::new(folder).join(path), bytes)),
            );
        }
        tree.insert(
            "rust-version".into(),
            Toolchain::find(&assignment.solution())?.release().into(),
        );
        tree.insert("failed.json".into(), failure_for_gradescope()?.into());

        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let scripts = SCRIPTS
            .iter()
            .map(|(name, text)| (Path::new(name), text.as_bytes(), 0o755));
        for (path, bytes, mode) in scripts.chain(
            tree.iter()
                .map(|(path, bytes)| (path.as_path(), &bytes[..], 0o644)),
        ) {
            zip.start_file(
                path.to_string_lossy(),
                SimpleFileOptions::default().unix_permissions(mode),
            )?;
            zip.write_all(bytes)?;
        }
        files::write(&self.out, zip.finish()?.into_inner())?;
        eprintln!("Wrote {}", self.out.display());
        Ok(Finding::NothingWrong)
    }
}

/// The assignment with everything that it points to moved inside it.
fn assignment_files(assignment: &Assignment) -> Result<Tree> {
    let mut tree = export::solution(&assignment.solution())?;
    let mut settings: Table = assignment.settings_text.parse()?;
    settings.insert("solution".into(), "solution".into());
    if assignment.settings.staff_suite.is_some() {
        settings.insert("staff-suite".into(), "staff.rs".into());
        tree.insert("staff.rs".into(), assignment.staff_suite.clone().into());
    }
    tree.insert("assignment.toml".into(), settings.to_string().into());
    tree.extend(
        assignment.variants[1..]
            .iter()
            .map(|variant| (variant.path.clone(), variant.text.clone().into())),
    );
    Ok(tree)
}

/// The grader as a package on its own, without its workspace or its tests.
fn grader_files() -> Result<Tree> {
    let mut tree: Tree = OWN_SOURCE
        .iter()
        .map(|(path, bytes)| (path.into(), bytes.to_vec()))
        .collect();
    let manifest = tree
        .get_mut(Path::new("Cargo.toml"))
        .context("the grader carries its manifest")?;
    let mut table: Table = files::decode(manifest).parse()?;
    table.retain(|key, _| key == "dependencies" || key == "target");
    let platforms = table
        .get_mut("target")
        .and_then(Value::as_table_mut)
        .into_iter()
        .flatten();
    platforms
        .filter_map(|(_, needs)| needs.as_table_mut())
        .for_each(|needs| needs.retain(|key, _| key == "dependencies"));
    let version = env!("CARGO_PKG_VERSION");
    table.extend(toml::toml! {
        [package]
        name = "cargo-runit"
        version = version
        edition = "2024"
        [workspace]
    });
    *manifest = table.to_string().into();
    Ok(tree)
}
