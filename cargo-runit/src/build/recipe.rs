//! What cargo would pass to rustc for the solution.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::rustc::{FLAGS, joined};

#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub name: String,
    pub edition: String,
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    pub externs: Vec<Extern>,
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct Extern {
    pub name: String,
    pub file: String,
    pub only_for_tests: bool,
}

impl Recipe {
    /// The arguments for the library, or for a test of it, with its dependencies in `deps`.
    pub fn args(&self, deps: &Path, for_tests: bool) -> Vec<OsString> {
        let mut args: Vec<OsString> = FLAGS.map(Into::into).into();
        args.extend([
            format!("--edition={}", self.edition).into(),
            joined("-Ldependency=", deps),
        ]);
        let externs = self
            .externs
            .iter()
            .filter(|it| for_tests || !it.only_for_tests);
        args.extend(
            externs.map(|it| joined(&format!("--extern={}=", it.name), &deps.join(&it.file))),
        );
        args.extend(self.cfgs.iter().map(|cfg| format!("--cfg={cfg}").into()));
        if for_tests {
            args.push("--cfg=test".into());
        } else {
            args.extend([
                "--crate-type=rlib".into(),
                format!("--crate-name={}", self.name).into(),
            ]);
        }
        args
    }
}
