//! `cargo runit handout`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::assignment::Assignment;
use crate::build::export;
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
        let starter = assignment.starter();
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
        let defects = assignment.starter_defects()?;
        ensure!(defects.is_empty(), "{}", defects.join("\n"));
        let paths = assignment.starter_files()?;
        let framework = export::framework(&assignment.solution())?;
        paths
            .iter()
            .try_for_each(|path| files::copy(path, &self.out.join(path.strip_prefix(&starter)?)))?;
        if assignment.folder.join("handout.md").is_file() {
            files::copy(
                &assignment.folder.join("handout.md"),
                &self.out.join("handout.md"),
            )?;
        }
        framework
            .iter()
            .try_for_each(|(path, bytes)| files::write(&self.out.join(path), bytes))?;
        eprintln!("Wrote {}", self.out.display());
        Ok(Finding::NothingWrong)
    }
}
