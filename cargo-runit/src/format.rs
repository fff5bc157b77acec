//! A result for people, or for programs.

use std::io::Write;

use anyhow::Result;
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
