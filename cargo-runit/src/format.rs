//! What a command prints: its progress, and a result for people or for programs.

use std::io::Write;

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
        let mut stdout = std::io::stdout();
        Ok(match self {
            Format::Table => write!(stdout, "{page}"),
            Format::Json => writeln!(stdout, "{}", serde_json::to_string_pretty(data)?),
        }?)
    }
}

/// A live line on a terminal's stderr, which leaves nothing behind.
pub fn spinner(message: &'static str) -> ProgressBar {
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(std::time::Duration::from_millis(100));
    progress.with_message(message)
}
