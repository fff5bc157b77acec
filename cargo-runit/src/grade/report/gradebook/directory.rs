//! Looks people up on a roster.

use std::collections::HashMap;

use super::roster::Roster;

/// Something that is known of a person.
#[derive(PartialEq, Eq, Hash)]
pub enum Clue {
    Id(String),
    Key(String),
    Name(String),
    Group(String),
    GroupCell(String),
}

impl Clue {
    pub fn key(key: &str) -> Clue {
        Clue::Key(key.to_ascii_lowercase())
    }

    pub fn group_cell(name: &str) -> Clue {
        Clue::GroupCell(letters(name))
    }
}

/// What is left of a name for certain once Moodle has made a file name of it.
pub fn letters(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "")
}

pub struct Directory(HashMap<Clue, Vec<usize>>);

impl Directory {
    pub fn of(roster: &Roster) -> Directory {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (at, person) in roster.people.iter().enumerate() {
            let clues = [Clue::Id(person.id.clone())]
                .into_iter()
                .chain(person.keys.iter().map(|key| Clue::key(key)))
                .chain(person.names.iter().cloned().map(Clue::Name))
                .chain(person.group.clone().map(Clue::Group))
                .chain(person.group_cells.iter().map(|cell| Clue::group_cell(cell)));
            clues.for_each(|clue| places.entry(clue).or_default().push(at));
        }
        // An empty cell tells nothing.
        places.remove(&Clue::key(""));
        places.remove(&Clue::group_cell(""));
        Directory(places)
    }

    /// The positions on the roster of those whom any of the clues fits.
    pub fn find(&self, clues: impl IntoIterator<Item = Clue>) -> Vec<usize> {
        let fitting = clues.into_iter().filter_map(|clue| self.0.get(&clue));
        let mut found = Vec::from_iter(fitting.flatten().copied());
        found.sort_unstable();
        found.dedup();
        found
    }
}
