//! Asks cargo about a workspace, and has it build the tests of a copy.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};

use super::Mirror;
use crate::files;
use crate::process::{self, Allowance};

/// Under this name the program stands before rustc, and caps lints. RUSTFLAGS would replace the
/// user's own flags, and a shell script would drop variables such as `CARGO_BIN_EXE_my-tool`.
const WRAPPER: &str = "rustc-without-lints";

/// A variable that makes the wrapper leave lints as they are.
pub const KEEP_LINTS: &str = "RUNIT_KEEP_LINTS";

pub struct Build {
    pub tests: Vec<Artifact>,
    /// Empty if it all compiled.
    pub errors: Vec<Diagnostic>,
}

/// Becomes rustc, if that is what this process was started for.
pub fn wrap_rustc() -> Result<()> {
    let mut words = std::env::args_os();
    match (words.next(), words.next()) {
        (Some(name), Some(rustc)) if Path::new(&name).ends_with(WRAPPER) => {
            Err(Command::new(rustc)
                .args(words)
                .args(
                    std::env::var_os(KEEP_LINTS)
                        .is_none()
                        .then_some("--cap-lints=allow"),
                )
                .exec()
                .into())
        }
        _ => Ok(()),
    }
}

/// The packages of the workspace that a folder is in. Dependencies are not resolved, since that writes a lock file.
pub fn members(folder: &Path) -> Result<Metadata> {
    MetadataCommand::new()
        .current_dir(folder)
        .no_deps()
        .exec()
        .map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                anyhow!(stderr.trim().trim_start_matches("error: ").to_owned())
            }
            other => other.into(),
        })
}

impl Mirror {
    /// `cargo SUBCOMMAND` for the copy. It runs in the user's folder, so that their settings and their
    /// toolchain apply.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let wrapper = self.home.join(WRAPPER);
        let _ = fs_err::remove_file(&wrapper);
        fs_err::os::unix::fs::symlink(std::env::current_exe()?, &wrapper)?;
        let mut command = Command::new("cargo");
        command
            .arg(subcommand)
            .arg("--manifest-path")
            .arg(self.copy.join("Cargo.toml"));
        // Variables would reach the tests, and any cargo that they start.
        let target = self.home.join("target");
        for (key, path) in [
            ("build-dir", &target),
            ("rustc-workspace-wrapper", &wrapper),
        ] {
            let path = toml::Value::from(path.display().to_string());
            command.arg(format!("--config=build.{key}={path}"));
        }
        command
            .arg("--target-dir")
            .arg(target)
            .current_dir(&self.original);
        Ok(command)
    }
}

impl Build {
    /// An error of cargo's own, such as a dependency that cannot be found, is an `Err`.
    pub fn of(command: &mut Command) -> Result<Build> {
        Build::within(command, Allowance::ANY)
    }

    pub fn within(command: &mut Command, allowance: Allowance) -> Result<Build> {
        let output = process::output_within(command.arg("--message-format=json"), allowance)?;
        let mut build = Build {
            tests: Vec::new(),
            errors: Vec::new(),
        };
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact)
                    if artifact.profile.test && artifact.executable.is_some() =>
                {
                    build.tests.push(artifact)
                }
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    build.errors.push(said.message)
                }
                _ => {}
            }
        }
        if !output.status.success() && build.errors.is_empty() {
            let stderr = files::decode(&output.stderr);
            bail!(
                "cargo failed:\n{}",
                stderr[stderr.find("error").unwrap_or(0)..].trim_end()
            );
        }
        Ok(build)
    }

    /// The first few errors, as rustc shows them.
    pub fn rendered(&self) -> String {
        let mut texts: Vec<_> = self
            .errors
            .iter()
            .filter_map(|error| error.rendered.as_deref())
            .collect();
        texts.dedup();
        texts[..texts.len().min(3)].concat().trim_end().to_owned()
    }
}
