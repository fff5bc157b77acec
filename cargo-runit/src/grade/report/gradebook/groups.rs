//! Who is in which group. Canvas's export of a group's work names only one of its members.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::directory::{Clue, Directory};
use super::roster::Roster;
use super::sheet::Sheet;

pub fn assign(path: &Path, roster: &mut Roster) -> Result<()> {
    let sheet = Sheet::read(path)?;
    let any = |headers: &[&str]| headers.iter().find_map(|header| sheet.column(header));
    let group = any(&["group_name", "group"]).context("it has no column group_name or group")?;
    let id = any(&["canvas_user_id", "id"]);
    let key = any(&["login_id", "email", "user_id"]);
    ensure!(
        id.or(key).is_some(),
        "it has no column canvas_user_id, id, login_id, email or user_id"
    );
    let directory = Directory::of(roster);
    for (_, row) in sheet.used_rows() {
        sheet.check_width(row)?;
        let name = row.cell(group);
        let [id, key] = [id, key].map(|at| at.map_or("", |at| row.cell(at)));
        if name.is_empty() || id.is_empty() && key.is_empty() {
            continue;
        }
        let found = directory.find([match id {
            "" => Clue::key(key),
            id => Clue::Id(id.into()),
        }]);
        let person = match found[..] {
            // Someone who has left the course, or is in a section that was not downloaded.
            [] => continue,
            [only] => &mut roster.people[only],
            _ => bail!("{key:?} in row {} fits several students", row.number),
        };
        if let Some(other) = person.group.replace(name.to_owned()) {
            ensure!(other == name, "{person} is in both {other:?} and {name:?}");
        }
    }
    ensure!(
        roster.people.iter().any(|person| person.group.is_some()),
        "it puts nobody from the gradebook in a group"
    );
    Ok(())
}
