//! The command's options, and its steps in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;

use super::harness;
use super::home::{Home, TRIAL};
use super::report::Report;
use super::search::{Method, Settings};
use super::suite::{Access, Suite};
use super::target::Target;
use crate::cache::Cache;
use crate::format::{Format, spinner};
use crate::workspace::Edits;
use crate::{Finding, files, process};

/// Find a few inputs that reach every branch of a function, and write them as a suite
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit evolve src/lib.rs classify --out tests/classify.rs")]
pub struct Evolve {
    /// A file of a Cargo package, or one on its own
    file: PathBuf,
    /// A function in it: name, module::name or Type::method
    function: String,
    /// Write the suite here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    settings: Settings,
}

impl Evolve {
    pub fn run(self) -> Result<Finding> {
        self.settings.check()?;
        process::stop_on_ctrl_c()?;
        let home = Home::of(&self.file, &Cache::open()?)?;
        let target = Target::find(&home.sources, &self.file, &self.function)?;
        let accesses = self
            .out
            .as_ref()
            .map(|out| self.accesses(&home, &target, out))
            .transpose()?;
        let progress = spinner("compiling");
        let (program, untraced) = harness::build(&home, &target)?;
        if !untraced.is_empty() {
            progress.suspend(|| {
                eprintln!(
                    "warning: these cannot be traced, so their branches are not counted: {}",
                    untraced.join(", ")
                )
            });
        }
        progress.set_message("searching");
        let place = home.mirror.copy.join(home.trial()).with_file_name("");
        let report = self.settings.search(&program, &place, &progress)?;
        ensure!(
            !report.branches.is_empty(),
            "`{}` was never called: every input was discarded or crashed",
            self.function
        );
        progress.set_message("trying the suite");
        let written = self
            .out
            .as_ref()
            .zip(accesses)
            .map(|(out, accesses)| self.write(&home, &target, &report, out, accesses));
        progress.finish_and_clear();

        let counted = if self.settings.method == Method::Guided {
            "Inputs tried"
        } else {
            "The last generation"
        };
        self.format
            .print(&report.page(&target, counted), &report.summary(&target))?;
        eprintln!(
            "{}",
            written.unwrap_or(Ok("To write these as a suite, add --out FILE.".into()))?
        );
        Ok(if report.findings.is_empty() {
            Finding::NothingWrong
        } else {
            Finding::Something
        })
    }

    /// The ways in which a suite at `out` may get at the function, best first.
    fn accesses(&self, home: &Home, target: &Target, out: &Path) -> Result<Vec<Access>> {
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
    fn write(
        &self,
        home: &Home,
        target: &Target,
        report: &Report,
        out: &Path,
        accesses: Vec<Access>,
    ) -> Result<String> {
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
                let path = relative(&resolved(out)?, &resolved(&self.file)?)?;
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
