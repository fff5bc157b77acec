//! The command's options, and its steps in order.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::destination::Destination;
use super::harness;
use super::home::Home;
use super::search::{Method, Settings};
use super::target::Target;
use crate::cache::Cache;
use crate::format::{Format, spinner};
use crate::{Finding, process};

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
        let destination = self.out.as_deref().map(|out| Destination {
            out,
            force: self.force,
            file: &self.file,
            function: &self.function,
        });
        let accesses = destination
            .as_ref()
            .map(|it| it.accesses(&home, &target))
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
        let written = destination
            .zip(accesses)
            .map(|(it, accesses)| it.write(&home, &target, &report, accesses));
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
}
