//! Decides which submission counts for which row of a sheet.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::directory::{Clue, Directory, letters};
use super::roster::Roster;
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

struct Search<'a> {
    roster: &'a Roster,
    directory: Directory,
    is_for_groups: bool,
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
    let directory = Directory::of(roster);
    let names_a_group =
        |student: &Student| !directory.find([Clue::group_cell(&student.name)]).is_empty();
    let is_for_groups = roster.is_for_groups || students.any(names_a_group);
    let search = Search {
        roster,
        directory,
        is_for_groups,
    };
    let mut owners: Vec<Option<&Graded>> = vec![None; roster.people.len()];
    let (mut strays, mut clashes) = (Vec::new(), String::new());
    for graded in submissions {
        let mut rows = BTreeSet::new();
        for (who, found) in search.owners(graded) {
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
        let groups = rows
            .iter()
            .filter_map(|&at| roster.people[at].group.clone());
        rows.extend(search.directory.find(groups.map(Clue::Group)));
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

impl Search<'_> {
    /// Each of a submission's owners, as a message names them, and their rows.
    fn owners(&self, graded: &Graded) -> Vec<(String, Found)> {
        let look_up = |student: &Student| {
            let who = match graded.students.len() {
                1 => format!("{:?}", graded.id),
                _ => format!("{:?} of {:?}", student.name, graded.id),
            };
            (who, self.member(student))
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
            false => vec![(format!("{:?}", graded.id), self.folder(&graded.id))],
        }
    }

    fn member(&self, student: &Student) -> Found {
        let id = student.id.as_deref().unwrap_or_default();
        if let Some(email) = &student.email {
            // Gradescope's id is the school's number, which may be someone else's id on the platform.
            return one(self.directory.find([Clue::key(email), Clue::key(id)]));
        }
        let mut people = self.directory.find([Clue::Id(id.into())]);
        // Moodle puts a group's own id where a participant number would be.
        people.retain(|&at| {
            let mut names = self.roster.people[at].names.iter();
            !self.is_for_groups || names.any(|name| letters(name) == letters(&student.name))
        });
        match self.group(&student.name) {
            Found::Nobody => one(people),
            found => found,
        }
    }

    /// The members of a Moodle group.
    fn group(&self, name: &str) -> Found {
        let mut members = self.directory.find([Clue::group_cell(name)]);
        let cells = |at: usize| {
            self.roster.people[at]
                .group_cells
                .iter()
                .map(String::as_str)
        };
        let all = members.iter().flat_map(|&at| cells(at));
        let alike: BTreeSet<_> = all.filter(|cell| letters(cell) == letters(name)).collect();
        match alike.len() {
            0 => Found::Nobody,
            1 => Found::People(members),
            _ if alike.contains(name) => {
                members.retain(|&at| cells(at).any(|cell| cell == name));
                Found::People(members)
            }
            _ => Found::OneOf(members),
        }
    }

    /// Whom a submission is named after.
    fn folder(&self, name: &str) -> Found {
        let named = self.directory.find([
            Clue::Id(name.into()),
            Clue::key(name),
            Clue::Name(name.into()),
        ]);
        let members = self.directory.find([Clue::Group(name.into())]);
        match (named.is_empty(), members.is_empty()) {
            (true, true) => self.group(name),
            (true, false) => Found::People(members),
            (false, false) if named.iter().any(|at| !members.contains(at)) => {
                Found::OneOf([named, members].concat())
            }
            (false, _) => one(named),
        }
    }
}

fn one(people: Vec<usize>) -> Found {
    match people.len() {
        0 => Found::Nobody,
        1 => Found::People(people),
        _ => Found::OneOf(people),
    }
}
