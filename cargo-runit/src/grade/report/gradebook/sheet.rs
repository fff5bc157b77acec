//! A CSV file, and what it takes to write it back the way it came.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, Terminator, WriterBuilder};

const BOM: &str = "\u{feff}";

pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
    separator: u8,
    line_end: Terminator,
    has_bom: bool,
}

pub struct Row {
    /// As a spreadsheet numbers it, but for empty lines.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Sheet> {
        // A lossy reading would write damaged names and comments back to the platform.
        let whole = String::from_utf8(fs_err::read(path)?)
            .context("it is not UTF-8 text; save it as \"CSV UTF-8\"")?;
        let text = whole.trim_start_matches(BOM);
        let reader = |separator| {
            ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
                .into_records()
        };
        let width = |&separator: &u8| Some(reader(separator).next()?.ok()?.len());
        let separator = b"\t;,".iter().copied().max_by_key(width).unwrap_or(b',');
        let mut rows = Vec::new();
        for (record, number) in reader(separator).zip(1..) {
            let cells = record?.iter().map(str::to_owned).collect();
            rows.push(Row { number, cells });
        }
        ensure!(!rows.is_empty(), "it is empty");
        let line_end = match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => Terminator::CRLF,
            Some([b'\r', ..]) => Terminator::Any(b'\r'),
            _ => Terminator::Any(b'\n'),
        };
        Ok(Sheet {
            header: rows.remove(0),
            rows,
            separator,
            line_end,
            has_bom: whole.starts_with(BOM),
        })
    }

    pub fn render(&self) -> Result<String> {
        let start = if self.has_bom { BOM } else { "" };
        let mut writer = WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(self.line_end)
            .flexible(true)
            .from_writer(Vec::from(start));
        for row in std::iter::once(&self.header).chain(&self.rows) {
            writer.write_record(&row.cells)?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.header.cells.len()
    }

    pub fn column(&self, header: &str) -> Option<usize> {
        self.columns()
            .find(|&at| self.header.cell(at).eq_ignore_ascii_case(header))
    }

    /// The rows that hold anything, with their positions.
    pub fn used_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        let is_used = |row: &Row| row.cells.iter().any(|cell| !cell.trim().is_empty());
        self.rows
            .iter()
            .enumerate()
            .filter(move |(_, row)| is_used(row))
    }

    /// Refuses a row whose cells may have slipped into other columns.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        ensure!(
            row.cells.len() == self.header.cells.len(),
            "row {} has {} cells and the header has {}; look for a stray separator or quote",
            row.number,
            row.cells.len(),
            self.header.cells.len()
        );
        Ok(())
    }

    /// The headers of these columns, one a line, for a message.
    pub fn headers(&self, columns: &[usize]) -> String {
        let line = |&at: &usize| format!("\n  {}", self.header.cell(at));
        columns.iter().map(line).collect()
    }

    /// That of the first of `samples` to show one. A spreadsheet saves 20,00 as 20.
    pub fn decimal_mark<'a>(&self, samples: impl Iterator<Item = &'a str>) -> &'static str {
        let shown = samples
            .filter(|cell| number(cell).is_some())
            .find_map(|cell| cell.rmatches(['.', ',']).next());
        match (shown, self.separator) {
            (Some(","), _) | (None, b';') => ",",
            _ => ".",
        }
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// Takes the last point or comma for the decimal mark, as Canvas does.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}', '\u{202f}'], "");
    format!("{whole}.{fraction}").parse().ok()
}

/// Keeps a spreadsheet from running a student's text as a formula.
pub fn as_text(cell: &str) -> String {
    let start = cell.trim_start();
    // Canvas's own guard, and Moodle's "no date".
    let quoted = cell.strip_prefix("=\"").and_then(|it| it.strip_suffix('"'));
    let is_harmless = cell == "-" || quoted.is_some_and(|inner| !inner.contains('"'));
    match start.starts_with(['=', '+', '-', '@']) && !is_harmless {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    }
}
