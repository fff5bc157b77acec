//! What a command prints: its progress, and a result for people or for programs.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
}

impl Format {
    pub fn print(self, page: &str, data: &impl Serialize) -> Result<()> {
        match self {
            Format::Table => deliver(None, page),
            Format::Json => deliver(None, &json(data)?),
        }
    }
}

pub fn json(data: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(data)? + "\n")
}

/// The format that the name of a report's file suggests.
pub fn suggested<F: clap::ValueEnum>(out: Option<&Path>) -> Option<F> {
    F::from_str(out?.extension()?.to_str()?, true).ok()
}

/// To a file, or else to stdout.
pub fn deliver(out: Option<&Path>, text: &str) -> Result<()> {
    match out {
        Some(path) => crate::files::write(path, text),
        None => Ok(std::io::stdout().write_all(text.as_bytes())?),
    }
}

/// A live line on a terminal's stderr, which leaves nothing behind.
pub fn spinner(message: &'static str) -> ProgressBar {
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(std::time::Duration::from_millis(100));
    progress.with_message(message)
}
