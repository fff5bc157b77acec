//! `cargo runit check`.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::bench::{Bench, Machine};
use super::findings::Findings;
use super::programs::Programs;
use super::scoring::{check_weights, staff_tests};
use crate::Finding;
use crate::assignment::Assignment;
use crate::build::Remark;

/// Find what is wrong with an assignment before students get it
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit check my-assignment")]
pub struct Check {
    /// The folder that holds assignment.toml
    assignment: PathBuf,
    #[command(flatten)]
    machine: Machine,
}

impl Check {
    pub fn run(self) -> Result<Finding> {
        let assignment = Assignment::load(&self.assignment)?;
        ensure!(
            assignment.settings.staff_suite.is_some(),
            "`check` needs a staff suite: set `staff-suite` in assignment.toml"
        );
        let sandbox = self.machine.sandbox()?;
        let bench = Bench::new(&assignment, &sandbox)?;
        let mut defects: Vec<String> = bench.build_errors().collect();
        if bench
            .broken
            .first()
            .is_some_and(|(variant, _)| std::ptr::eq(*variant, &assignment.variants[0]))
        {
            // Every variant is tried with the solution's code and the staff suite, so the rest only repeat it.
            defects.truncate(1);
        } else {
            defects.extend(twins(&assignment)?);
            defects.extend(staff_suite_defects(&bench)?);
        }

        if assignment.starter().is_dir() {
            defects.extend(assignment.starter_defects()?);
        }
        defects.iter().for_each(|defect| println!("{defect}"));
        let alone = bench.buggy.iter().filter(|bug| {
            bench
                .correct
                .iter()
                .all(|correct| correct.place.group != bug.place.group)
        });
        alone.for_each(|bug| println!("note: {} shares a build with no correct implementation, since its types, signatures or `impl` headers differ; that is slower to grade, and lets a test tell it apart by its layout", bug.variant.path.display()));
        let bugs = assignment.bugs().count();
        let (name, correct) = (&assignment.settings.name, assignment.variants.len() - bugs);
        println!(
            "{name}: implementations: {correct} correct, {bugs} buggy; builds: {}; defects: {}",
            bench.groups,
            defects.len()
        );
        Ok(if defects.is_empty() {
            Finding::NothingWrong
        } else {
            Finding::Something
        })
    }
}

fn twins(assignment: &Assignment) -> Result<Vec<String>> {
    let mut seen = HashMap::new();
    let modules = assignment.variants.iter().zip(assignment.modules()?);
    let twins = modules.filter_map(|(variant, module)| {
        let first = *seen.entry(module.ok()?.fingerprint()).or_insert(variant);
        let twin = if std::ptr::eq(first, &assignment.variants[0]) {
            "the solution".into()
        } else {
            first.path.to_string_lossy()
        };
        (!std::ptr::eq(first, variant))
            .then(|| format!("{} is identical to {twin}", variant.path.display()))
    });
    Ok(twins.collect())
}

fn staff_suite_defects(bench: &Bench) -> Result<Vec<String>> {
    let findings = Findings::of(bench, &Programs::of_staff(bench)?)?;
    let mut defects: Vec<String> = findings
        .problems
        .iter()
        .map(|problem| format!("the staff suite: {problem}"))
        .collect();
    for (name, invalid) in &findings.invalid {
        let heading = format!(
            "the staff test {name}, on {}, {}",
            invalid.on,
            invalid.summary()
        );
        defects.push(Remark::beneath(heading, &invalid.remarks));
    }
    if let (true, Some(part)) = (
        defects.is_empty(),
        &bench.assignment.settings.implementation,
    ) {
        defects.extend(
            check_weights(part, &staff_tests(bench)?)
                .err()
                .map(|error| error.to_string()),
        );
    }
    for bug in &bench.buggy {
        let path = bug.variant.path.display();
        match findings.catches.get(&bug.variant.name) {
            None => defects.push(format!("{path} is missed by the staff suite")),
            Some((test, false)) => defects.push(format!(
                "{path} is only sometimes caught by the staff suite ({test})"
            )),
            Some(_) => {}
        }
    }
    Ok(defects)
}
