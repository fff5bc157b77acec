//! A contestant's folder, and the report of a run in it.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use serde::Deserialize;
use tempfile::TempDir;

use crate::common::{Outcome, Run, read, runit, write};

/// Whether a test must be skipped for want of `tool`. In CI that is a failure.
pub fn lacks(tool: &str) -> bool {
    let path = env::var_os("PATH").unwrap();
    if env::split_paths(&path).any(|folder| folder.join(tool).is_file()) {
        return false;
    }
    assert!(env::var_os("CI").is_none(), "CI must install {tool}");
    // Unlike `eprintln!`, this is shown for a test that passes.
    let note = format!("skipped: {tool} is not installed\n");
    io::stderr().write_all(note.as_bytes()).unwrap();
    true
}

pub struct Folder(TempDir);

impl Folder {
    /// Holds `gen.pl`, which prints its seed, and `echo.pl`, which prints its input.
    pub fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder
            .put("gen.pl", r#"print "$ARGV[-1]\n";"#)
            .put("echo.pl", "print <STDIN>;");
        folder
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn put(&self, path: &str, text: &str) -> &Self {
        write(self.path(path), text);
        self
    }

    pub fn put_executable(&self, path: &str, text: &str) -> &Self {
        self.put(path, text);
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Writes a C program whose `main` is `body`.
    pub fn put_c(&self, path: &str, body: &str) -> &Self {
        let headers = ["assert", "stdio", "stdlib", "string", "time", "unistd"];
        let headers = headers
            .map(|name| format!("#include <{name}.h>\n"))
            .concat();
        self.put(path, &format!("{headers}int main(void) {{ {body} }}\n"))
    }

    /// Writes `wrong.pl`, which prints its input unless the Perl `condition` holds of it, as `$_`.
    pub fn wrong_when(&self, condition: &str) -> &Self {
        let text = format!("undef $/; $_ = <STDIN>; print(({condition}) ? 'oops' : $_);");
        self.put("wrong.pl", &text)
    }

    /// `arguments` are split at spaces, except between single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = runit("stress");
        command.current_dir(self.0.path());
        for (index, part) in arguments.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command
    }

    /// Runs 10 cases and does not shrink, unless `arguments` say otherwise.
    pub fn run(&self, arguments: &str) -> Outcome {
        let mut command = self.command(arguments);
        for (option, value) in [("--cases", "10"), ("--shrink", "0")] {
            if !arguments.contains(option) && !arguments.contains("--input") {
                command.args([option, value]);
            }
        }
        command.run()
    }

    /// The report of a run that must end in `verdict`.
    #[track_caller]
    pub fn expect(&self, verdict: &str, arguments: &str) -> Report {
        let outcome = self.run(&format!("--format json {arguments}"));
        let stdout = outcome.exits((verdict != "agree").into()).stdout;
        let report: Report = serde_json::from_str(&stdout).expect(&stdout);
        assert_eq!(report.verdict, verdict, "{stdout}");
        report
    }

    /// What is said by a run that must end in a fault that is not the solution's.
    #[track_caller]
    pub fn fault(&self, arguments: &str) -> String {
        self.run(arguments).exits(2).stderr
    }

    /// The input that was saved for a failure.
    pub fn input(&self, report: &Report) -> String {
        read(self.path(report.input.as_ref().unwrap()))
    }
}

/// Declared apart from the command's own type, so that a renamed field is noticed.
#[derive(Debug, Deserialize)]
pub struct Report {
    pub verdict: String,
    pub cases: u64,
    pub distinct: u64,
    pub input: Option<PathBuf>,
    pub seed: Option<u64>,
    pub message: Option<String>,
    pub replay: Option<String>,
}
