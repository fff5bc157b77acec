//! Writes the same tests the way a user of each framework would.

use std::path::Path;
use std::time::Duration;

/// Tests are grouped into modules or suites of this size, as in a large project.
const GROUP: usize = 100;

/// A test that sleeps, if asked to, and then makes some passing comparisons.
#[derive(Clone, Copy)]
pub struct Test {
    pub checks: usize,
    pub sleep: Option<Duration>,
}

impl Test {
    pub const SMALL: Self = Self {
        checks: 1,
        sleep: None,
    };
}

#[derive(Clone, Copy)]
pub enum Framework {
    /// runit suites under `runit::main()`.
    RunitMain,
    /// runit suites under plain `cargo test`.
    RunitLibtest,
    /// Bare `#[test]` functions.
    Libtest,
    Mimic,
    Googletest,
    Rstest,
}

impl Framework {
    pub fn name(self) -> &'static str {
        match self {
            Self::RunitMain => "runit-main",
            Self::RunitLibtest => "runit-libtest",
            Self::Libtest => "libtest",
            Self::Mimic => "libtest-mimic",
            Self::Googletest => "googletest",
            Self::Rstest => "rstest",
        }
    }

    /// Its line under `[dev-dependencies]`.
    pub fn dependency(self) -> String {
        match self {
            Self::RunitMain | Self::RunitLibtest => {
                let path = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("runit");
                format!("runit = {{ path = {path:?} }}")
            }
            Self::Libtest => String::new(),
            Self::Mimic => r#"libtest-mimic = "0.8""#.into(),
            Self::Googletest => r#"googletest = "0.14""#.into(),
            Self::Rstest => r#"rstest = "0.29""#.into(),
        }
    }

    pub fn uses_libtest(self) -> bool {
        !matches!(self, Self::RunitMain | Self::Mimic)
    }

    /// A whole test file. Names are padded so that sorted order is source order.
    pub fn source(self, tests: &[Test]) -> String {
        let functions: Vec<String> = (0..)
            .zip(tests)
            .map(|(id, test)| self.function(id, test))
            .collect();
        let groups = functions.chunks(GROUP).enumerate();
        let groups: String = groups
            .map(|(id, group)| self.group(id, &group.concat()))
            .collect();
        match self {
            Self::RunitMain => format!("use runit::TestSuite;\n{groups}{RUNIT_MAIN}"),
            Self::RunitLibtest => format!("use runit::TestSuite;\n{groups}"),
            Self::Mimic => groups + &mimic_main(tests.len()),
            Self::Libtest | Self::Googletest | Self::Rstest => groups,
        }
    }

    fn group(self, id: usize, functions: &str) -> String {
        let opening = match self {
            Self::RunitMain | Self::RunitLibtest => format!(
                "#[derive(Default)]\nstruct Group{id:03};\n\n\
                 impl TestSuite for Group{id:03} {{}}\n\n\
                 #[runit::suite]\nimpl Group{id:03} {{"
            ),
            Self::Googletest => format!("mod group{id:03} {{\n    use googletest::prelude::*;"),
            Self::Rstest => format!("mod group{id:03} {{\n    use rstest::rstest;"),
            Self::Libtest | Self::Mimic => format!("mod group{id:03} {{"),
        };
        format!("\n{opening}\n{functions}}}\n")
    }

    fn function(self, id: usize, test: &Test) -> String {
        let signature = match self {
            Self::RunitMain | Self::RunitLibtest => format!("fn test_{id:05}(&self)"),
            Self::Libtest => format!("#[test]\n    fn test_{id:05}()"),
            Self::Mimic => format!("pub fn test_{id:05}()"),
            Self::Googletest => format!("#[gtest]\n    fn test_{id:05}()"),
            Self::Rstest => format!("#[rstest]\n    fn test_{id:05}()"),
        };
        let mut lines = vec![format!("let n = {id};")];
        if let Some(millis) = test.sleep.map(|sleep| sleep.as_millis()) {
            lines.push(format!(
                "std::thread::sleep(std::time::Duration::from_millis({millis}));"
            ));
        }
        lines.extend((1..=test.checks).map(|k| self.check(&format!("n + {k}"), id + k)));
        format!(
            "    {signature} {{\n        {}\n    }}\n",
            lines.join("\n        ")
        )
    }

    /// The plainest check that shows both values when it fails.
    fn check(self, actual: &str, expected: usize) -> String {
        match self {
            Self::RunitMain | Self::RunitLibtest => {
                format!("self.assert_true({actual} == {expected});")
            }
            Self::Googletest => format!("expect_eq!({actual}, {expected});"),
            Self::Libtest | Self::Mimic | Self::Rstest => {
                format!("assert_eq!({actual}, {expected});")
            }
        }
    }
}

const RUNIT_MAIN: &str = "
fn main() -> std::process::ExitCode {
    runit::main()
}
";

fn mimic_main(count: usize) -> String {
    let entries: String = (0..count)
        .map(|id| format!("group{:03}::test_{id:05}", id / GROUP))
        .map(|path| format!("    ({path:?}, {path}),\n"))
        .collect();
    format!(
        "
static TESTS: &[(&str, fn())] = &[
{entries}];

fn main() -> std::process::ExitCode {{
    use libtest_mimic::{{Arguments, Trial, run}};
    let trials = TESTS.iter().map(|&(name, test)| Trial::test(name, move || Ok(test())));
    run(&Arguments::from_args(), trials.collect()).exit_code()
}}
"
    )
}
