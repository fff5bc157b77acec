//! Where a suite goes, and whether it passes there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;

use super::home::{Home, TRIAL};
use super::report::Report;
use super::suite::{Access, Suite};
use super::target::Target;
use crate::workspace::Edits;
use crate::{files, process};

pub struct Destination<'a> {
    pub out: &'a Path,
    pub force: bool,
    /// The file and the function, as the user named them.
    pub file: &'a Path,
    pub function: &'a str,
}

impl Destination<'_> {
    /// The ways in which a suite at `out` may get at the function, best first.
    pub fn accesses(&self, home: &Home, target: &Target) -> Result<Vec<Access>> {
        let out = self.out;
        let is_source = fs::canonicalize(out)
            .is_ok_and(|out| home.sources.files.iter().any(|file| file.path == out));
        ensure!(
            !is_source,
            "{} is part of the code under test; name another file",
            out.display()
        );
        ensure!(
            self.force || !out.exists(),
            "{} exists; add --force to replace it",
            out.display()
        );
        let out = resolved(out)?;
        let top = home
            .package
            .as_ref()
            .map(|package| resolved(package.manifest_path.with_file_name("").as_std_path()))
            .transpose()?;
        let is_in = |folder| {
            top.as_ref()
                .is_some_and(|top| out.starts_with(top.join(folder)))
        };
        let from_outside = match &home.library {
            _ if !target.function.is_public || is_in("src") => None,
            None if top.is_none() => {
                Some(Access::File(relative(&home.sources.files[0].path, &out)?))
            }
            library => library.clone().map(Access::Library),
        };
        ensure!(
            from_outside.is_some() || !is_in("tests"),
            "{}",
            self.move_it()
        );
        Ok(from_outside
            .into_iter()
            .chain((!is_in("tests")).then_some(Access::Beside))
            .collect())
    }

    fn move_it(&self) -> String {
        let beside = self.file.with_file_name(format!(
            "{}_tests.rs",
            self.function.replace("::", "_").to_lowercase()
        ));
        format!(
            "a test in tests/ cannot use `{}`, or a type that it needs; put the suite beside it, with --out {}",
            self.function,
            beside.display()
        )
    }

    /// Writes the first form of the suite that passes, and says what to do next.
    pub fn write(
        &self,
        home: &Home,
        target: &Target,
        report: &Report,
        accesses: Vec<Access>,
    ) -> Result<String> {
        let out = self.out;
        ensure!(
            !report.cases.is_empty(),
            "no input came to an end, so there is no suite to write"
        );
        let (mut errors, mut tried) = (String::new(), String::new());
        for (access, spells_types) in accesses
            .iter()
            .flat_map(|access| [(access, true), (access, false)])
        {
            let suite = Suite {
                target,
                report,
                spells_types,
                is_2015: home.is_2015(),
            };
            let text = suite.text(access);
            if std::mem::replace(&mut tried, text.clone()) == text {
                continue;
            }
            if let Some(problem) = trial(home, &suite, access)? {
                errors = problem;
                continue;
            }
            files::write(out, formatted(text)?)?;
            let mut advice = format!("Wrote {}.", out.display());
            if let Access::Beside = access {
                let name = out
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace(|it: char| !it.is_alphanumeric(), "_");
                let path = relative(&resolved(out)?, &resolved(self.file)?)?;
                advice += &format!(
                    " Add this line beside the function, in {}:\n    #[cfg(test)] mod {name} {{ include!({path:?}); }}",
                    self.file.display()
                );
            }
            return Ok(advice
                + if home.has_runit() {
                    ""
                } else {
                    "\nRun it in a package that has runit among its dev-dependencies."
                });
        }
        let hint = if accesses.iter().any(|it| matches!(it, Access::Beside))
            || errors.contains("test result")
        {
            String::new()
        } else {
            format!("\n\nIf {}", self.move_it().replacen(';', ",", 1))
        };
        bail!("the suite was not written, since it does not pass:\n{errors}{hint}")
    }
}

/// Runs the suite on the code as the user wrote it, and returns what went wrong.
fn trial(home: &Home, suite: &Suite, access: &Access) -> Result<Option<String>> {
    let mut changed = BTreeMap::new();
    let mut selection = vec![format!("--test={TRIAL}")];
    let function = suite.target.function;
    match access {
        Access::Library(_) => drop(changed.insert(home.trial(), suite.text(access))),
        Access::File(_) => {
            let file = home
                .mirror
                .relative(&home.sources.files[0].path)?
                .display()
                .to_string();
            changed.insert(home.trial(), suite.text(&Access::File(file)));
        }
        Access::Beside => {
            let (file, mut edits) = (&home.sources.files[function.file], Edits::<()>::default());
            edits.insert(
                function.item_end,
                format!(" #[cfg(test)] mod {TRIAL} {{\n{}}}", suite.text(access)),
                None,
            );
            changed.insert(
                home.mirror.relative(&file.path)?.to_owned(),
                edits.apply(&file.text).0,
            );
            selection = [&home.selection[..], &[TRIAL.into()]].concat();
        }
    }
    let output = process::output(
        home.cargo_test(changed)?
            .args(selection)
            .args(["--quiet", "--message-format=short"]),
    )?;
    let said = files::decode(&[output.stdout, output.stderr].concat());
    Ok((!output.status.success())
        .then(|| said.trim().lines().take(40).collect::<Vec<_>>().join("\n")))
}

/// As rustfmt lays it out, if that is installed. Given a file, it would also rewrite the modules named in it.
fn formatted(text: String) -> Result<Vec<u8>> {
    let input = process::Spool::new()?;
    input.fill(text.as_bytes())?;
    let output = Command::new("rustfmt")
        .arg("--edition=2024")
        .stdin(input.writer()?)
        .output();
    Ok(output
        .ok()
        .filter(|output| output.status.success())
        .map_or(text.into(), |output| output.stdout))
}

/// Without links or dots, though its last parts may not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path
        .ancestors()
        .find(|it| it.exists())
        .context("a path has a root")?;
    Ok(fs::canonicalize(existing)?
        .components()
        .chain(path.strip_prefix(existing)?.components())
        .collect())
}

/// How one file is named in another.
fn relative(named: &Path, naming: &Path) -> Result<String> {
    let path = pathdiff::diff_paths(named, naming.with_file_name(""))
        .context("both paths are absolute")?;
    Ok(path.display().to_string())
}
