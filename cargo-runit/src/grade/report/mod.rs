//! The forms that results are written in.

mod table;

use anyhow::Result;

use super::results::Results;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
}

impl Format {
    pub fn render(self, results: &Results, details: bool) -> Result<String> {
        Ok(match self {
            Format::Table => table::render(results, details),
            Format::Json => serde_json::to_string_pretty(results)? + "\n",
        })
    }
}
