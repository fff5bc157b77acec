//! How this program was started, so that a report can say how to run one test again.

use std::env;
use std::path::Path;

use crate::cases;
use crate::registry::Test;

pub struct Launch(String);

impl Launch {
    pub fn detect() -> Self {
        let program = env::args_os().next().unwrap_or_default();
        let program = Path::new(&program);
        let Ok(package) = env::var("CARGO_PKG_NAME") else {
            return Launch(program.display().to_string());
        };
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        let profile = if program
            .iter()
            .rev()
            .take(3)
            .any(|folder| folder == "release")
        {
            " --release"
        } else {
            ""
        };
        Launch(if Launch::is_test_target() {
            format!("cargo test -p {package}{profile} --")
        } else if program
            .parent()
            .is_some_and(|folder| folder.ends_with("examples"))
        {
            format!("cargo run -p {package}{profile} --example {name} --")
        } else if name != package {
            format!("cargo run -p {package}{profile} --bin {name} --")
        } else {
            format!("cargo run -p {package}{profile} --")
        })
    }

    /// Cargo ends the name of a test program with a hash.
    pub fn is_test_target() -> bool {
        let program = env::current_exe().unwrap_or_default();
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        name.rsplit_once('-').is_some_and(|(_, hash)| {
            hash.len() == 16 && hash.bytes().all(|b| b.is_ascii_hexdigit())
        })
    }

    pub fn rerun(&self, test: Test) -> String {
        let command = format!(
            "{} --exact {test}{}",
            self.0,
            if test.method.ignored {
                " --ignored"
            } else {
                ""
            }
        );
        match cases::seed() {
            seed if seed == 0 || !test.method.is_property => command,
            // libtest refuses flags of ours.
            seed if Launch::is_test_target() => format!("RUNIT_SEED={seed} {command}"),
            seed => format!("{command} --seed {seed}"),
        }
    }
}
