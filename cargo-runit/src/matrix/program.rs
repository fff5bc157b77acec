//! One process of an ordinary test program, with its implementation and its budget set from outside.

use std::path::Path;
use std::process::Stdio;

use anyhow::Result;

use super::record::Launch;
use crate::files;
use crate::process::{self, Allowance, Child, Ending, Limits, Spool};

const LIMITS: Limits = Limits {
    memory: u64::MAX,
    file_size: 1 << 30,
    processor_seconds: None,
    stack: None,
};
/// Through these, two runs of one test could get in each other's way.
const SHARED: [&str; 7] = [
    "fs::",
    "File::",
    "OpenOptions",
    "net::",
    "Command::",
    "temp_dir",
    "Listener",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    Doctest,
}

pub struct Program {
    pub launch: Launch,
    pub kind: Kind,
    /// Whether it takes libtest's arguments. Otherwise it is one test.
    pub has_names: bool,
    pub shares_things: bool,
}

pub struct Run {
    pub ending: Ending,
    pub memory: u64,
    pub output: String,
    log: String,
}

impl Run {
    pub fn logged<'a>(&'a self, what: &'a str) -> impl Iterator<Item = u64> + 'a {
        self.log
            .lines()
            .filter_map(move |line| line.strip_prefix(what)?.trim().parse().ok())
    }
}

impl Program {
    pub fn run(
        &self,
        names: &[&str],
        setting: &[(&str, u64)],
        allowance: Allowance,
    ) -> Result<Run> {
        let [stdout, stderr, log] = [Spool::new()?, Spool::new()?, Spool::new()?];
        let mut command = self.launch.command();
        if self.has_names {
            command
                .args(["--exact", "--test-threads=1", "--color=never"])
                .args(names);
        }
        command
            .envs(
                setting
                    .iter()
                    .map(|(name, value)| (name, value.to_string())),
            )
            .env("RUNIT_LOG", log.path());
        // A property must meet the same cases each time, and need not say which is simplest.
        for name in ["RUNIT_SEED", "RUNIT_SHRINK"] {
            command.env(name, std::env::var_os(name).unwrap_or("0".into()));
        }
        command
            .env("RUST_BACKTRACE", "0")
            .env_remove("RUST_TEST_NOCAPTURE");
        command
            .stdin(Stdio::null())
            .stdout(stdout.writer()?)
            .stderr(stderr.writer()?);
        process::limit(&mut command, LIMITS);
        let (ending, memory) = Child::start(&mut command)?.measure(allowance)?;
        let output = files::decode(&[stdout.tail(4 << 20)?, stderr.tail(4 << 10)?].concat());
        Ok(Run {
            ending,
            memory,
            output,
            log: files::decode(&log.bytes()?),
        })
    }

    pub fn ended_well(&self, run: &Run) -> bool {
        (run.ending == Ending::Exited(0)) != self.launch.should_fail
    }

    /// `None` if it does not list them as libtest does.
    pub fn list(launch: &Launch) -> Result<Option<Vec<String>>> {
        let text = files::decode(&process::output(launch.command().arg("--list"))?.stdout);
        let names = text
            .lines()
            .filter_map(|line| Some(line.strip_suffix(": test")?.to_owned()));
        Ok(text
            .trim_end()
            .trim_end_matches('s')
            .ends_with(" benchmark")
            .then(|| names.collect()))
    }
}

pub fn shares_things(package: &Path) -> Result<bool> {
    let sources = files::below(package)?
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == "rs"));
    Ok(sources
        .flat_map(|path| files::read_text(&path))
        .any(|text| {
            let text = text.replace(" :: ", "::");
            SHARED.iter().any(|word| text.contains(word))
        }))
}
