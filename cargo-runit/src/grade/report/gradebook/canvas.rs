//! Canvas's gradebook export, as its `gradebook_exporter.rb` writes it.

use anyhow::{Context, Result, bail};

use super::roster::{Person, Roster};
use super::sheet::{Row, Sheet, number};
use crate::grade::results::Platform;

pub fn recognises(sheet: &Sheet) -> bool {
    sheet.column("ID").is_some() && !name_columns(sheet).is_empty()
}

fn name_columns(sheet: &Sheet) -> Vec<usize> {
    let headers = ["Student", "LastName", "FirstName"];
    headers.iter().filter_map(|it| sheet.column(it)).collect()
}

pub fn roster(sheet: &Sheet, wanted: Option<&str>, assignment: &str) -> Result<Roster> {
    let id = sheet.column("ID").context("it has no ID column")?;
    let name = name_columns(sheet);
    let keys = ["SIS User ID", "SIS Login ID", "Integration ID"].map(|it| sheet.column(it));
    let is_points = |row: &Row| row.cell(id).is_empty() && row.cell(name[0]) == "Points Possible";
    // Such as the row that says "Manual Posting".
    let is_nobody = |row: &Row| row.cell(id).is_empty() && row.cell(name[0]).is_empty();
    let points = sheet.rows.iter().find(|row| is_points(row));
    let points = points.context("it has no Points Possible row; download it again")?;
    sheet.check_width(points)?;
    let column = choose(sheet, points, wanted.unwrap_or(assignment))?;
    let person = |(at, row): (usize, &Row)| {
        let parts: Vec<_> = name.iter().map(|&at| row.cell(at)).collect();
        let listed = parts.join(", ");
        let spoken = listed
            .split_once(", ")
            .map(|(last, first)| format!("{first} {last}"));
        Person {
            row: at,
            id: row.cell(id).to_owned(),
            names: std::iter::once(listed).chain(spoken).collect(),
            keys: keys
                .iter()
                .flatten()
                .map(|&at| row.cell(at).to_owned())
                .collect(),
            ..Person::default()
        }
    };
    let students = sheet
        .used_rows()
        .filter(|(_, row)| !is_points(row) && !is_nobody(row));
    let grades = sheet.rows.iter().map(|row| row.cell(column));
    Ok(Roster {
        platform: Platform::Canvas,
        people: students.map(person).collect(),
        column,
        maximum: number(points.cell(column)).unwrap_or(0.0),
        decimal_mark: sheet.decimal_mark(points.cells.iter().map(String::as_str).chain(grades)),
        student_text: name,
        is_for_groups: false,
    })
}

fn choose(sheet: &Sheet, points: &Row, wanted: &str) -> Result<usize> {
    // A total can end in a grading period's "(2027)", but has "(read only)" for its points.
    let is_assignment = |&at: &usize| {
        title(sheet.header.cell(at)).is_some()
            && (points.cell(at).is_empty() || number(points.cell(at)).is_some())
    };
    let all: Vec<_> = sheet.columns().filter(is_assignment).collect();
    let is_wanted = |name: &str| name.to_lowercase() == wanted.trim().to_lowercase();
    let is_named = |&at: &usize| {
        let header = sheet.header.cell(at);
        is_wanted(header) || title(header).is_some_and(is_wanted)
    };
    let named: Vec<_> = all.iter().copied().filter(is_named).collect();
    match named[..] {
        [only] => Ok(only),
        [] if all.is_empty() => {
            bail!("it has no assignments; publish this one in Canvas and download it again")
        }
        [] => bail!(
            "no assignment in it is called {wanted:?}; pass --column with one of:{}",
            sheet.headers(&all)
        ),
        _ => bail!(
            "several assignments in it are called {wanted:?}; pass --column with one of:{}",
            sheet.headers(&named)
        ),
    }
}

/// The name in `Name (id)`.
fn title(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some(title.trim_end())
}
