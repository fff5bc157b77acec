//! Learns how cargo would start each test program, by standing in as its runner.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result};
use fs_err as fs;
use serde::{Deserialize, Serialize};

use crate::build::Toolchain;
use crate::{Finding, files, process};

/// How a test program is started.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub program: PathBuf,
    pub folder: PathBuf,
    variables: Vec<(OsString, OsString)>,
    /// As a doctest that is meant to panic does.
    pub should_fail: bool,
}

/// What cargo runs in the place of a test program
#[derive(clap::Args)]
pub struct Record {
    folder: PathBuf,
    #[arg(action = clap::ArgAction::Set)]
    is_doctest: bool,
    program: PathBuf,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Record {
    pub fn run(self) -> Result<Finding> {
        let mut program = std::path::absolute(&self.program)?;
        let mut name = program.file_name().unwrap_or_default().to_owned();
        if self.is_doctest {
            // rustdoc is about to delete it.
            name = program
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default()
                .to_owned();
            let kept = self.folder.join(&name);
            files::link(&std::mem::replace(&mut program, kept.clone()), &kept)?;
        }
        // Only rustdoc knows how a doctest is meant to end, so it must see it run.
        let run = || Command::new(&self.program).args(&self.arguments).status();
        let status = self.is_doctest.then(run).transpose()?;
        let launch = Launch {
            should_fail: status.is_some_and(|status| !status.success()),
            program,
            folder: std::env::current_dir()?,
            variables: std::env::vars_os().collect(),
        };
        fs::write(
            self.folder.join(name).with_extension("json"),
            serde_json::to_vec(&launch)?,
        )?;
        std::process::exit(status.map_or(0, |status| status.code().unwrap_or(101)))
    }
}

impl Launch {
    /// Runs `cargo test`, which starts the doctests or else nothing, and lists the programs.
    pub fn record(
        mut cargo_test: Command,
        folder: &Path,
        doctests: bool,
    ) -> Result<(Vec<Launch>, Output)> {
        let _ = fs::remove_dir_all(folder);
        fs::create_dir_all(folder)?;
        let host = Toolchain::find(cargo_test.get_current_dir().context("it has a folder")?)?;
        let runner = [
            std::env::current_exe()?.display().to_string(),
            "record".into(),
            folder.display().to_string(),
            doctests.to_string(),
        ];
        cargo_test.arg(format!(
            "--config=target.{}.runner={}",
            host.host(),
            toml::Value::from(runner.to_vec())
        ));
        let output = process::output(&mut cargo_test)?;
        let records = files::below(folder)?
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it == "json"));
        let launches = records.map(|path| Ok(serde_json::from_slice(&fs::read(path)?)?));
        Ok((launches.collect::<Result<_>>()?, output))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .current_dir(&self.folder)
            .env_clear()
            .envs(self.variables.iter().cloned());
        command
    }
}
