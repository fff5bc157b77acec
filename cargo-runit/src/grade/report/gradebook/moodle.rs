//! Moodle's grading worksheet. Its headers are translated, but `gradingtable.php` fixes their order:
//! identifier, [name, identity fields], status, [group], [marker], grade, maximum, and so on.

use anyhow::{Context, Result, bail, ensure};

use super::roster::{Person, Roster};
use super::sheet::{Row, Sheet, number};
use crate::grade::results::Platform;

pub fn recognises(sheet: &Sheet) -> bool {
    let mut words = sheet
        .used_rows()
        .map(|(_, row)| participant(row.cell(0)).map(|it| it.0));
    let first = words.next().flatten();
    sheet.column("Identifier").is_some() || first.is_some() && words.all(|word| word == first)
}

/// The two parts of `Participant 12`, in any language.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word != cell).then(|| cell.split_at(word.len()))
}

pub fn roster(sheet: &Sheet, wanted: Option<&str>) -> Result<Roster> {
    let (_, first) = sheet.used_rows().next().context("it lists no students")?;
    sheet
        .used_rows()
        .try_for_each(|(_, row)| sheet.check_width(row))?;
    let column = choose(sheet, wanted)?;
    // The import goes by header, so columns may have been moved.
    let id = sheet.column("Identifier").unwrap_or(0);
    let top = sheet.column("Maximum Grade").unwrap_or(column + 1);
    let maximum = maximum(sheet, first, top)?;
    let group = sheet.column("Group");
    let group_columns = match (group, sheet.column("Status")) {
        (Some(at), _) => at..at + 1,
        (None, Some(_)) => 0..0,
        (None, None) => column.saturating_sub(2).max(2)..column,
    };
    // Under anonymous marking the status comes second, and no name at all.
    let has_names = column > 2 && sheet.column("Status") != Some(1);
    let name = sheet.column("Full name").or(has_names.then_some(1));
    let email = sheet.column("Email address");
    let identity = 2..sheet.column("Status").unwrap_or(column.saturating_sub(1));
    let person = |(at, row): (usize, &Row)| {
        let cell = |at| row.cell(at).to_owned();
        Person {
            row: at,
            id: participant(row.cell(id))
                .map_or(row.cell(id), |it| it.1)
                .to_owned(),
            names: name.map(cell).into_iter().collect(),
            keys: identity.clone().chain(email).map(cell).collect(),
            group_cells: group_columns.clone().map(cell).collect(),
            group: None,
        }
    };
    // The import reads the grade, its date, and the feedback that follows that date.
    let is_date =
        |cell: &str| cell == "-" || cell.contains(':') && cell.starts_with(char::is_alphanumeric);
    let dates = (column + 2..sheet.columns().end).filter(|&at| all(sheet, at, is_date));
    let end = sheet
        .column("Last modified (grade)")
        .or_else(|| dates.take(2).last());
    let comments = sheet.column("Feedback comments");
    let grades = sheet.rows.iter().map(|row| row.cell(column));
    Ok(Roster {
        platform: Platform::Moodle,
        people: sheet.used_rows().map(person).collect(),
        column,
        maximum,
        decimal_mark: sheet.decimal_mark(std::iter::once(first.cell(top)).chain(grades)),
        student_text: (0..end.unwrap_or(column))
            .chain(name)
            .filter(|&at| at != column && Some(at) != comments)
            .collect(),
        is_for_groups: group.is_some(),
    })
}

fn maximum(sheet: &Sheet, first: &Row, column: usize) -> Result<f64> {
    let complain = |row: &Row| {
        format!(
            "row {} has {:?} under {:?}, where every row needs the same maximum grade in points",
            row.number,
            row.cell(column),
            sheet.header.cell(column)
        )
    };
    let maximum = number(first.cell(column)).with_context(|| complain(first))?;
    for (_, row) in sheet.used_rows() {
        ensure!(number(row.cell(column)) == Some(maximum), complain(row));
    }
    Ok(maximum)
}

fn choose(sheet: &Sheet, wanted: Option<&str>) -> Result<usize> {
    let is_grade = |cell: &str| cell.is_empty() || number(cell).is_some();
    let fits = |&at: &usize| all(sheet, at, is_grade) && constant(sheet, at + 1).is_some();
    let likely: Vec<_> = sheet.columns().filter(fits).collect();
    if let Some(at) = sheet.column(wanted.unwrap_or("Grade").trim()) {
        return Ok(at);
    }
    ensure!(
        !likely.is_empty(),
        "it has no grade column followed by a maximum grade; the assignment must be graded in points"
    );
    let choices = sheet.headers(&likely);
    match (wanted, &likely[..]) {
        (None, &[only]) => Ok(only),
        (None, _) => {
            bail!("several columns could be the grade; pass --column with one of:{choices}")
        }
        (Some(name), _) => bail!("it has no column {name:?}; pass --column with one of:{choices}"),
    }
}

fn all(sheet: &Sheet, column: usize, test: impl Fn(&str) -> bool) -> bool {
    sheet.used_rows().all(|(_, row)| test(row.cell(column)))
}

/// The number that every row has in this column.
fn constant(sheet: &Sheet, column: usize) -> Option<f64> {
    let first = number(sheet.used_rows().next()?.1.cell(column))?;
    all(sheet, column, |cell| number(cell) == Some(first)).then_some(first)
}
