//! The ways of running suites, in the debug profile.

use std::collections::HashMap;

use anyhow::Result;

use super::{header, lines, row, suite, time};
use crate::framework::Framework;
use crate::project::Project;

const MAIN: &str = r#"
fn slip() -> usize { usize::from(std::env::var_os("SLIP").is_some()) }
fn main() -> std::process::ExitCode { runit::main() }
"#;

pub fn run() -> Result<()> {
    let mut programs = HashMap::new();
    for size in [10, 1000, 10_000] {
        let test =
            |at| format!("fn test_{at}(&self) {{ self.assert_true({at} + slip() == {at}); }}");
        let group = |at| suite(&format!("Group{at}"), &lines(10, test));
        let source = lines(size / 10, group) + MAIN;
        let project = Project::of_source(&format!("sizes-{size}"), Framework::RunitMain, &source)?;
        programs.insert(size, (project.build()?.executable, project));
    }
    header();
    for (work, option, slips, expected) in [
        (
            "`runit::main()`: tests",
            "--color=never",
            false,
            " 0 failed",
        ),
        ("The same, all failing", "--color=never", true, " 0 passed"),
        ("The same, as JSON", "--format=json", true, r#""passed":0"#),
        (
            "The same, as JUnit",
            "--format=junit",
            true,
            "</testsuites>",
        ),
        ("`--list`", "--list", false, " benchmarks"),
        ("`--shuffle`", "--shuffle", false, " 0 failed"),
        ("`--fail-fast`", "--fail-fast", false, " 0 failed"),
        ("`--isolate`", "--isolate", false, " 0 failed"),
    ] {
        row(work, [10, 1000], |size| {
            let (program, project) = &programs[&size];
            let mut command = project.command(program);
            command.arg(option).envs(slips.then_some(("SLIP", "1")));
            time(&mut command, if slips { 101 } else { 0 }, expected)
        })?;
    }
    Ok(())
}
