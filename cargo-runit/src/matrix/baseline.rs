//! Finds the tests of a build, and runs each alone to see what it reaches and what it costs.

use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::program::{Kind, Program, shares_things};
use super::record::Launch;
use super::suite::{Suite, Test};
use crate::process::Allowance;
use crate::{files, parallel};

/// rustdoc does not say which a program is.
const DOCTEST: &str = "a doctest";
/// The most time for a test with no mutant.
const PATIENCE: Duration = Duration::from_secs(600);

/// A test that fails with no mutant.
pub struct Failure {
    pub name: String,
    /// Whether libtest knows it by that name.
    pub is_listed: bool,
    pub output: String,
}

impl Suite {
    /// Adds the tests of one kind in the latest build.
    pub fn measure(
        &mut self,
        cargo_test: Command,
        kind: Kind,
        sites: usize,
        jobs: usize,
    ) -> Result<Option<Failure>> {
        let (start, is_doctest) = (Instant::now(), kind == Kind::Doctest);
        let (launches, output) = Launch::record(
            cargo_test,
            &self.folder.join(is_doctest.to_string()),
            is_doctest,
        )?;
        let said = files::decode(&[output.stderr, output.stdout].concat());
        if is_doctest {
            self.doctest_time = start.elapsed();
            for test in &mut self.tests {
                test.is_stale |= self.programs[test.program].kind == kind;
            }
            if !output.status.success() {
                return Ok(Some(Failure {
                    name: DOCTEST.into(),
                    is_listed: false,
                    output: said,
                }));
            }
        }
        ensure!(
            output.status.success(),
            "cargo could not start the tests:\n{said}"
        );

        let mut names = Vec::new();
        for launch in launches {
            let own = self.add_program(launch, kind)?;
            names.extend(own.into_iter().map(|name| (self.programs.len() - 1, name)));
        }
        names.retain(|(_, name)| {
            self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
        });
        for test in parallel::map(jobs, names, |(program, name)| {
            self.run_alone(program, name, sites)
        }) {
            match test? {
                Ok(test) => self.tests.extend(test),
                Err(failure) => return Ok(Some(failure)),
            }
        }
        Ok(None)
    }

    /// Returns the names of its tests.
    fn add_program(&mut self, launch: Launch, kind: Kind) -> Result<Vec<String>> {
        let file = launch
            .program
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let (listed, whole) = match kind {
            Kind::Doctest => (None, DOCTEST),
            Kind::Ordinary => (
                Program::list(&launch)?,
                file.rsplit_once('-').map_or(&*file, |(name, _)| name),
            ),
        };
        let whole = whole.to_owned();
        let known = self
            .programs
            .iter()
            .find(|program| program.launch.folder == launch.folder);
        let shares_things = known.map_or_else(
            || shares_things(&launch.folder),
            |known| Ok(known.shares_things),
        )?;
        self.programs.push(Program {
            launch,
            kind,
            has_names: listed.is_some(),
            shares_things,
        });
        Ok(listed.unwrap_or(vec![whole]))
    }

    /// `None` for a test that is ignored.
    fn run_alone(
        &self,
        at: usize,
        name: String,
        sites: usize,
    ) -> Result<Result<Option<Test>, Failure>> {
        let (program, start) = (&self.programs[at], Instant::now());
        let allowance = Allowance {
            wall: PATIENCE,
            ..Allowance::ANY
        };
        let run = program.run(&[&name], &[("RUNIT_SITES", sites as u64)], allowance)?;
        let time = start.elapsed();
        if !program.ended_well(&run) {
            return Ok(Err(Failure {
                name,
                is_listed: program.has_names,
                output: run.output,
            }));
        }
        let is_ignored = run.output.contains(" 0 passed; 0 failed; 1 ignored");
        Ok(Ok((!is_ignored).then(|| Test {
            name,
            time,
            program: at,
            steps: 2 * run.logged("steps").max().unwrap_or(512),
            memory: run.memory,
            sites: run.logged("site").map(|site| site as usize).collect(),
            is_stale: false,
            running: Mutex::new(()),
        })))
    }
}
