//! What a platform's sheet says: who is in which row, and where the grade goes.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Result, bail, ensure};

use super::sheet::Sheet;
use crate::grade::results::Platform;

pub struct Roster {
    pub platform: Platform,
    pub people: Vec<Person>,
    pub column: usize,
    pub maximum: f64,
    pub decimal_mark: &'static str,
    /// Columns that students can write in and that the import ignores.
    pub student_text: Vec<usize>,
    /// Whether the sheet itself says that work is handed in by groups.
    pub is_for_groups: bool,
}

#[derive(Default)]
pub struct Person {
    pub row: usize,
    /// Canvas's user id or Moodle's participant number.
    pub id: String,
    /// As the sheet has it, and then as it is spoken if that differs.
    pub names: Vec<String>,
    /// Student number, login and email.
    pub keys: Vec<String>,
    /// Moodle's cells that may hold the name of the group.
    pub group_cells: Vec<String>,
    /// From `--groups`.
    pub group: Option<String>,
}

impl Roster {
    pub fn check(&self, sheet: &Sheet) -> Result<()> {
        ensure!(!self.people.is_empty(), "it lists no students");
        ensure!(
            self.maximum > 0.0,
            "{:?} is worth no points; set its maximum on the platform and download it again",
            sheet.header.cell(self.column)
        );
        let mut seen = HashMap::new();
        for person in &self.people {
            let row = &sheet.rows[person.row];
            sheet.check_width(row)?;
            ensure!(
                !person.id.is_empty() && person.id.bytes().all(|it| it.is_ascii_digit()),
                "row {} has {:?} for an id, which is not a whole number; download the sheet again",
                row.number,
                person.id
            );
            if let Some(first) = seen.insert(&person.id, row.number) {
                bail!("rows {first} and {} are both {person}", row.number);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.names.first() {
            Some(name) => write!(f, "{name:?} ({})", self.id),
            None => write!(f, "participant {}", self.id),
        }
    }
}
