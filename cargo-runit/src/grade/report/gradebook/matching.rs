//! Decides which submission counts for which row of a sheet.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::roster::{Person, Roster};
use crate::grade::results::{Graded, Student};

pub struct Matched<'a> {
    /// For each person on the roster.
    pub submissions: Vec<Option<&'a Graded>>,
    /// Submissions, and members of them, that found no row.
    pub strays: Vec<String>,
}

enum Found {
    Nobody,
    People(Vec<usize>),
    OneOf(Vec<usize>),
}

pub fn pair<'a>(roster: &Roster, submissions: &'a [Graded]) -> Result<Matched<'a>> {
    let mut students = submissions.iter().flat_map(|graded| &graded.students);
    if let Some(other) = students
        .clone()
        .filter_map(|student| student.platform)
        .find(|&platform| platform != roster.platform)
    {
        bail!(
            "the submissions are from {other:?} and the sheet is from {:?}, so their ids name different people",
            roster.platform
        );
    }
    let is_for_groups = roster.is_for_groups
        || students.any(|student| !matches!(group(roster, &student.name), Found::Nobody));
    let mut owners: Vec<Option<&Graded>> = vec![None; roster.people.len()];
    let (mut strays, mut clashes) = (Vec::new(), String::new());
    for graded in submissions {
        let mut rows = BTreeSet::new();
        for (who, found) in search(roster, graded, is_for_groups) {
            match found {
                Found::People(people) => rows.extend(people),
                Found::Nobody => strays.push(who),
                Found::OneOf(people) => {
                    let names: Vec<_> = people
                        .iter()
                        .map(|&at| roster.people[at].to_string())
                        .collect();
                    strays.push(format!("{who} could be {}", names.join(" or ")));
                }
            }
        }
        let groups: BTreeSet<_> = rows
            .iter()
            .filter_map(|&at| roster.people[at].group.as_ref())
            .collect();
        rows.extend(
            roster.find(|person| person.group.as_ref().is_some_and(|it| groups.contains(it))),
        );
        for at in rows {
            if let Some(other) = owners[at].replace(graded) {
                let person = &roster.people[at];
                clashes += &format!(
                    "\n  {:?} and {:?} are both for {person}",
                    other.id, graded.id
                );
            }
        }
    }
    ensure!(
        clashes.is_empty(),
        "a student has two submissions; remove the one that should not count:{clashes}"
    );
    Ok(Matched {
        submissions: owners,
        strays,
    })
}

/// Each of a submission's owners, as a message names them, and their rows.
fn search(roster: &Roster, graded: &Graded, is_for_groups: bool) -> Vec<(String, Found)> {
    let look_up = |student: &Student| {
        let who = match graded.students.len() {
            1 => format!("{:?}", graded.id),
            _ => format!("{:?} of {:?}", student.name, graded.id),
        };
        (who, member(roster, student, is_for_groups))
    };
    let found: Vec<_> = graded.students.iter().map(look_up).collect();
    // A platform's id that is not in the sheet is someone who left, whose namesake gets nothing.
    let is_settled = graded
        .students
        .iter()
        .any(|it| it.id.is_some() && it.email.is_none())
        || found
            .iter()
            .any(|(_, found)| !matches!(found, Found::Nobody));
    match is_settled {
        true => found,
        false => vec![(format!("{:?}", graded.id), folder(roster, &graded.id))],
    }
}

fn member(roster: &Roster, student: &Student, is_for_groups: bool) -> Found {
    let id = student.id.as_deref().unwrap_or_default();
    if let Some(email) = &student.email {
        // Gradescope's id is the school's number, which may be someone else's id on the platform.
        return one(roster.find(|person| person.has_key(email) || person.has_key(id)));
    }
    // Moodle puts a group's own id where a participant number would be.
    let is_plausible = |person: &Person| {
        !is_for_groups
            || person
                .names
                .iter()
                .any(|name| letters(name).eq(letters(&student.name)))
    };
    match group(roster, &student.name) {
        Found::Nobody => one(roster.find(|person| person.id == id && is_plausible(person))),
        found => found,
    }
}

/// The members of a Moodle group.
fn group(roster: &Roster, name: &str) -> Found {
    if letters(name).next().is_none() {
        return Found::Nobody;
    }
    let is_alike = |cell: &&String| letters(cell).eq(letters(name));
    let cells = roster.people.iter().flat_map(|person| &person.group_cells);
    let alike: BTreeSet<_> = cells.filter(is_alike).map(String::as_str).collect();
    let members = |test: &dyn Fn(&str) -> bool| {
        roster.find(|person| person.group_cells.iter().any(|cell| test(cell)))
    };
    match alike.len() {
        0 => Found::Nobody,
        1 => Found::People(members(&|cell| alike.contains(cell))),
        _ if alike.contains(name) => Found::People(members(&|cell| cell == name)),
        _ => Found::OneOf(members(&|cell| alike.contains(cell))),
    }
}

/// Whom a submission is named after.
fn folder(roster: &Roster, name: &str) -> Found {
    let named = roster.find(|person| {
        person.id == name || person.has_key(name) || person.names.iter().any(|own| own == name)
    });
    let members = roster.find(|person| person.group.as_deref() == Some(name));
    match (named.is_empty(), members.is_empty()) {
        (true, true) => group(roster, name),
        (true, false) => Found::People(members),
        (false, false) if named.iter().any(|at| !members.contains(at)) => {
            Found::OneOf([named, members].concat())
        }
        (false, _) => one(named),
    }
}

fn one(people: Vec<usize>) -> Found {
    match people.len() {
        0 => Found::Nobody,
        1 => Found::People(people),
        _ => Found::OneOf(people),
    }
}

/// What is left of a name for certain once Moodle has made a file name of it.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric())
}
