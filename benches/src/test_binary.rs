//! Runs a project's test binary directly, and accepts a run only if every test passed.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::framework::{Framework, Test};
use crate::measure;
use crate::memory::{self, Bytes};
use crate::project::Project;

pub struct TestBinary {
    pub project: Project,
    executable: PathBuf,
    test_count: usize,
}

impl TestBinary {
    /// Generates and builds a project, then runs it once to check it and to warm the caches.
    pub fn prepare(label: &str, framework: Framework, tests: &[Test]) -> Result<Self> {
        let project = Project::generate(label, framework, tests)?;
        eprintln!("preparing {}", project.name);
        let executable = project.build()?.executable;
        let binary = Self {
            project,
            executable,
            test_count: tests.len(),
        };
        binary.time()?;
        Ok(binary)
    }

    pub fn time(&self) -> Result<Duration> {
        let (time, report) = measure::command(&mut self.project.command(&self.executable))?;
        self.verify(&report)?;
        Ok(time)
    }

    /// Takes a run of its own, because watching a process slows it.
    pub fn peak_memory(&self) -> Result<Bytes> {
        let (peak, report) = memory::peak(&mut self.project.command(&self.executable))?;
        self.verify(&report)?;
        Ok(peak)
    }

    fn verify(&self, report: &str) -> Result<()> {
        let (name, test_count) = (&self.project.name, self.test_count);
        let expected = format!("test result: ok. {test_count} passed; 0 failed;");
        let last = report.trim_end().lines().last().unwrap_or_default();
        ensure!(
            last.starts_with(&expected),
            "{name} should end with `{expected}`, not `{last}`"
        );
        Ok(())
    }
}
