//! assignment.toml.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::suggest::did_you_mean;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub name: String,
    pub solution: PathBuf,
    #[serde(default = "default_module")]
    pub module: PathBuf,
    pub staff_suite: Option<PathBuf>,
    /// Text that each submitted file should contain.
    pub pledge: Option<String>,
    #[serde(default)]
    pub feedback: Level,
    pub tests: Option<Tests>,
    pub implementation: Option<Implementation>,
    #[serde(default)]
    pub limits: Limits,
}

/// How much students are told of the bugs.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Counts,
    #[default]
    Hints,
    #[serde(alias = "bug-names")]
    Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    pub file: FileName,
    pub points: Amount,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Implementation {
    pub file: FileName,
    pub points: Amount,
    /// By staff test. Those not named weigh 1.
    #[serde(default)]
    pub weights: BTreeMap<String, Amount>,
}

#[derive(Clone, Copy, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub struct Limits {
    /// For one run of one test.
    pub timeout: Seconds,
    /// For all the runs of one submitted file.
    pub total_time: Seconds,
    pub memory_mb: std::num::NonZero<u32>,
}

impl Default for Limits {
    fn default() -> Self {
        let seconds = |seconds| Seconds(Duration::from_secs(seconds));
        Limits {
            timeout: seconds(10),
            total_time: seconds(240),
            memory_mb: const { std::num::NonZero::new(512).unwrap() },
        }
    }
}

/// Points, or a weight.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Amount(pub f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e9).contains(&number) {
            Ok(Amount(number))
        } else {
            Err("expected a number from 0 up")
        }
    }
}

#[derive(Clone, Copy, Deserialize, Hash)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let is_sensible = (0.1..=86_400.0).contains(&seconds);
        is_sensible
            .then(|| Seconds(Duration::from_secs_f64(seconds)))
            .ok_or("expected from 0.1 to 86400 seconds")
    }
}

/// Students' files are found by name, in whichever folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        let name = path
            .rsplit(['/', '\\'])
            .next()
            .filter(|name| name.to_lowercase().ends_with(".rs"));
        name.map(|name| FileName(name.to_owned()))
            .ok_or("expected the name of a .rs file")
    }
}

fn default_module() -> PathBuf {
    "src/lib.rs".into()
}

impl Settings {
    pub fn parse(text: &str, path: &Path) -> Result<Settings> {
        let settings: Settings =
            toml::from_str(text).map_err(|error| explain(&error, text, path))?;
        let path = path.display();
        ensure!(
            settings.tests.is_some() || settings.implementation.is_some(),
            "{path} has nothing to grade: add [tests] or [implementation]"
        );
        ensure!(
            settings.implementation.is_none() || settings.staff_suite.is_some(),
            "{path}: [implementation] needs `staff-suite` above it"
        );
        let names = settings.files();
        ensure!(
            !matches!(names[..], [a, b] if a.eq_ignore_ascii_case(b)),
            "{path}: [tests] and [implementation] name the same file"
        );
        Ok(settings)
    }

    pub fn max_score(&self) -> f64 {
        self.tests.as_ref().map_or(0.0, |part| part.points.0)
            + self
                .implementation
                .as_ref()
                .map_or(0.0, |part| part.points.0)
    }

    /// The names of the files that a student hands in.
    pub fn files(&self) -> Vec<&str> {
        let (tests, implementation) = (
            self.tests.as_ref().map(|part| &part.file),
            self.implementation.as_ref().map(|part| &part.file),
        );
        tests
            .into_iter()
            .chain(implementation)
            .map(|name| name.0.as_str())
            .collect()
    }
}

fn explain(error: &toml::de::Error, text: &str, path: &Path) -> anyhow::Error {
    const TOP_LEVEL: [&str; 6] = [
        "name",
        "solution",
        "module",
        "staff-suite",
        "pledge",
        "feedback",
    ];
    let message = error
        .message()
        .replace("field", "key")
        .replace("variant", "value");
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let help = match quoted.next().filter(|_| message.starts_with("unknown")) {
        Some(key) if TOP_LEVEL.contains(&key) => {
            format!("\n  = help: move `{key}` above the first [section]")
        }
        Some(key) => did_you_mean(key, quoted),
        None => String::new(),
    };
    let number = text[..error.span().map_or(0, |span| span.start)]
        .matches('\n')
        .count();
    anyhow!(
        "{}, line {}: {message}\n  | {}{help}",
        path.display(),
        number + 1,
        text.lines().nth(number).unwrap_or("")
    )
}
