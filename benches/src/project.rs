//! Generates an ordinary Cargo project under `benches/target/projects` and builds its tests.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::framework::{Framework, Test};
use crate::measure;

const SOURCE: &str = "tests/suite.rs";

/// Prefixes of the variables that would make a build or a run differ from a new user's.
const OVERRIDES: &[&str] = &[
    "CARGO_BUILD_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_INCREMENTAL",
    "CARGO_PROFILE_",
    "CLICOLOR",
    "RUNIT_",
    "RUSTC_WRAPPER",
    "RUSTFLAGS",
    "RUST_MIN_STACK",
    "RUST_TEST_",
];

/// A package with one integration test file.
pub struct Project {
    pub name: String,

    dir: PathBuf,
}

pub struct Build {
    pub executable: PathBuf,
    pub time: Duration,
    compiled: bool,
}

impl Project {
    pub fn generate(label: &str, framework: Framework, tests: &[Test]) -> Result<Self> {
        Self::of_source(label, framework, &framework.source(tests))
    }

    pub fn of_source(label: &str, framework: Framework, source: &str) -> Result<Self> {
        let name = format!("{label}-{}", framework.name());
        let manifest = format!(
            r#"[package]
name = "{name}"
edition = "2024"

[workspace]

[dev-dependencies]
{dependency}

[[test]]
name = "suite"
harness = {harness}
"#,
            dependency = framework.dependency(),
            harness = framework.uses_libtest(),
        );
        let dir = root().join(&name);
        write_if_changed(&dir.join("Cargo.toml"), &manifest)?;
        write_if_changed(&dir.join(SOURCE), source)?;
        Ok(Self { name, dir })
    }

    /// Builds in a directory that all projects share, so that each dependency compiles once.
    pub fn build(&self) -> Result<Build> {
        self.build_in(&root().join("target"))
    }

    /// Builds the project and its dependencies from nothing.
    pub fn clean_build(&self) -> Result<Build> {
        let target = self.dir.join("target");
        if target.exists() {
            fs::remove_dir_all(&target)?;
        }
        self.build_in(&target)
    }

    /// Inserts a line at the top, which moves every test, and builds again.
    pub fn rebuild(&self) -> Result<Build> {
        let path = self.dir.join(SOURCE);
        fs::write(
            &path,
            format!("// An edit.\n{}", fs::read_to_string(&path)?),
        )?;
        let build = self.build()?;
        ensure!(build.compiled, "Cargo missed the edit to {}", self.name);
        Ok(build)
    }

    /// A command that runs in the project, with default settings.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.dir)
            .env("CARGO_MANIFEST_DIR", &self.dir);
        for (key, _) in env::vars_os() {
            if OVERRIDES
                .iter()
                .any(|prefix| key.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(key);
            }
        }
        command
    }

    fn build_in(&self, target: &Path) -> Result<Build> {
        let mut cargo = self.command(env!("CARGO"));
        cargo.args([
            "test",
            "--no-run",
            "--message-format=json-render-diagnostics",
        ]);
        let (time, messages) = measure::command(cargo.env("CARGO_TARGET_DIR", target))?;
        messages
            .lines()
            .find_map(|line| {
                let artifact: Value = serde_json::from_str(line).ok()?;
                Some(Build {
                    executable: artifact["executable"].as_str()?.into(),
                    time,
                    compiled: artifact["fresh"] == false,
                })
            })
            .with_context(|| format!("Cargo built no test binary for {}", self.name))
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/projects")
}

/// Leaves an unchanged file's timestamp alone, so that a rerun compiles nothing.
fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
    fs::write(path, text).with_context(|| format!("could not write {}", path.display()))
}
