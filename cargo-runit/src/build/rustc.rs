//! The compiler: where it is, and what it says.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::Remark;

#[derive(Clone, Hash)]
pub struct Toolchain {
    pub sysroot: PathBuf,
    /// Where the standard library is.
    pub libdir: PathBuf,
    pub version: String,
}

impl Toolchain {
    /// The one that cargo would use in `folder`.
    pub fn find(folder: &Path) -> Result<Toolchain> {
        let printed = output(
            Command::new("rustc")
                .args(["--print=sysroot", "--print=target-libdir"])
                .current_dir(folder),
        )?;
        let (sysroot, libdir) = printed
            .trim()
            .split_once('\n')
            .context("rustc did not say where it is")?;
        let mut toolchain = Toolchain {
            sysroot: sysroot.into(),
            libdir: libdir.into(),
            version: String::new(),
        };
        toolchain.version = output(Command::new(toolchain.rustc()).arg("-vV"))?;
        Ok(toolchain)
    }

    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin/rustc")
    }

    pub fn host(&self) -> &str {
        self.field("host: ")
    }

    pub fn release(&self) -> &str {
        self.field("release: ")
    }

    fn field(&self, name: &str) -> &str {
        self.version
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap_or_default()
    }
}

/// The files in a folder that are the standard library, as a shared one.
pub fn standard_library(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_it =
        |name: &str| name.starts_with("libstd-") && name.ends_with(std::env::consts::DLL_SUFFIX);
    let mut files = crate::files::below(folder)?;
    files.retain(|file| {
        file.file_name()
            .and_then(|name| name.to_str())
            .is_some_and(is_it)
    });
    Ok(files)
}

/// The stdout of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed:\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What every build shares. Warnings never fail one, whatever the source denies.
pub const FLAGS: [&str; 4] = [
    "--error-format=json",
    "--cap-lints=allow",
    "-Cembed-bitcode=no",
    "-Cprefer-dynamic",
];

pub struct Message(Diagnostic);

/// The errors in rustc's stderr, and its reports of `unsafe`.
pub fn messages(stderr: &[u8]) -> Vec<Message> {
    let all = stderr
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .map(Message);
    all.filter(|message| message.is_unsafe() || message.is_error())
        .collect()
}

impl Message {
    fn is_error(&self) -> bool {
        matches!(self.0.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            && !self.0.message.starts_with("aborting due to")
    }

    pub fn is_unsafe(&self) -> bool {
        has_code(&self.0, &["unsafe_code"])
    }

    /// Whether the machine is at fault, not the source.
    pub fn is_from_outside(&self) -> bool {
        let about_the_machine = ["link", "No space left", "temp dir"]
            .iter()
            .any(|word| self.0.message.contains(word));
        self.0.spans.is_empty() && about_the_machine
    }

    pub fn rendered(&self) -> &str {
        self.0.rendered.as_deref().unwrap_or(&self.0.message)
    }

    /// Each place in `file` that it points to, the main one first.
    pub fn spans_in(&self, file: &Path) -> Vec<&DiagnosticSpan> {
        let mut spans: Vec<_> = self.0.spans.iter().collect();
        spans.sort_by_key(|span| !span.is_primary);
        spans
            .into_iter()
            .filter_map(|span| outwards(span).find(|span| Path::new(&span.file_name) == file))
            .collect()
    }

    /// rustc's own rendering quotes other files, so this is made from the parts.
    pub fn remark(&self, shown: Option<(&Path, &str, &str)>) -> Remark {
        let label = self
            .0
            .spans
            .iter()
            .filter(|span| span.is_primary)
            .filter_map(|span| span.label.as_ref());
        let remark = Remark::new(format!("error: {}", self.0.message)).with(label);
        match shown.and_then(|(path, name, source)| {
            Some((name, source, self.spans_in(path).first()?.line_start))
        }) {
            Some((name, source, line)) => remark.at(name, source, line),
            None => remark,
        }
    }
}

pub fn has_code(error: &Diagnostic, codes: &[&str]) -> bool {
    error
        .code
        .as_ref()
        .is_some_and(|own| codes.contains(&&*own.code))
}

/// A span, and then each call of a macro that it came from.
pub fn outwards(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
}

/// The files that a build read, from its `.d` file, and whether it read the environment.
pub fn inputs(dep_info: &str) -> (Vec<PathBuf>, bool) {
    let files = dep_info
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    (
        files.map(|file| file.replace("\\ ", " ").into()).collect(),
        dep_info.contains("# env-dep:"),
    )
}

pub fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
