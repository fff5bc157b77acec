//! `cargo runit handout`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Package};
use fs_err as fs;
use toml::{Table, Value};

use super::assignment::Assignment;
use crate::build::framework;
use crate::{Finding, files};

/// Make the project that students get: starter/, handout.md and the framework, with no answers
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit handout my-assignment --out for-students")]
pub struct Handout {
    /// The folder that holds assignment.toml
    assignment: PathBuf,
    /// A new folder. The framework goes in its runit/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Handout {
    pub fn run(self) -> Result<Finding> {
        let assignment = Assignment::load(&self.assignment)?;
        let starter = assignment.folder.join("starter");
        ensure!(
            starter.is_dir(),
            "put the Cargo project that students start from in {}",
            starter.display()
        );
        ensure!(
            !fs::read_dir(&self.out).is_ok_and(|mut entries| entries.next().is_some()),
            "{} is not empty",
            self.out.display()
        );
        let mut paths = files::sources(&starter)?;
        paths.retain(|path| !path.starts_with(starter.join("runit")));
        for path in &paths {
            let text = files::read_text(path)?;
            let answers = assignment
                .variants
                .iter()
                .map(|variant| &variant.text)
                .chain([&assignment.staff_suite]);
            ensure!(
                text.is_empty() || !answers.into_iter().any(|answer| *answer == text),
                "{} is one of the answers",
                path.display()
            );
        }
        let packages = framework(&assignment.solution())?;
        paths
            .iter()
            .try_for_each(|path| files::copy(path, &self.out.join(path.strip_prefix(&starter)?)))?;
        if assignment.folder.join("handout.md").is_file() {
            files::copy(
                &assignment.folder.join("handout.md"),
                &self.out.join("handout.md"),
            )?;
        }
        packages
            .iter()
            .try_for_each(|package| carry(package, &self.out.join("runit")))?;
        eprintln!("Wrote {}", self.out.display());
        Ok(Finding::NothingWrong)
    }
}

/// Copies a crate of the framework, with a manifest that needs no workspace around it.
fn carry(package: &Package, runit: &Path) -> Result<()> {
    let is_main = package.name == "runit";
    let to = if is_main {
        runit.to_owned()
    } else {
        runit.join(package.name.as_str())
    };
    let from = package
        .manifest_path
        .parent()
        .context("a manifest has a folder")?
        .as_std_path();
    for path in files::sources(&from.join("src"))? {
        files::copy(&path, &to.join(path.strip_prefix(from)?))?;
    }
    for name in ["LICENSE-MIT", "LICENSE-APACHE"]
        .into_iter()
        .filter(|_| is_main)
    {
        let licence = from
            .ancestors()
            .take(2)
            .map(|folder| folder.join(name))
            .find(|path| path.is_file());
        licence
            .map(|licence| files::copy(&licence, &to.join(name)))
            .transpose()?;
    }

    let (name, version, edition) = (
        package.name.as_str(),
        package.version.to_string(),
        package.edition.to_string(),
    );
    let is_macro = package.targets.iter().any(|target| target.is_proc_macro());
    let mut manifest = toml::toml! {
        [package]
        name = name
        version = version
        edition = edition
        [lib]
        proc-macro = is_macro
    };
    for dep in package
        .dependencies
        .iter()
        .filter(|dep| dep.kind == DependencyKind::Normal)
    {
        let (version, features, defaults) = (
            dep.req.to_string(),
            dep.features.clone(),
            dep.uses_default_features,
        );
        let mut entry =
            toml::toml! { version = version features = features default-features = defaults };
        if dep.name.starts_with("runit") {
            entry.insert(
                "path".into(),
                format!("{}{}", if is_main { "" } else { "../" }, dep.name).into(),
            );
        }
        let target = dep
            .target
            .iter()
            .flat_map(|target| ["target".to_owned(), target.to_string()]);
        let table =
            target
                .chain(["dependencies".to_owned()])
                .try_fold(&mut manifest, |table, key| {
                    table
                        .entry(key)
                        .or_insert(Table::new().into())
                        .as_table_mut()
                });
        table
            .context("a section is a table")?
            .insert(dep.name.clone(), Value::Table(entry));
    }
    files::write(&to.join("Cargo.toml"), manifest.to_string())
}
