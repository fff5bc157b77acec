//! Moodle's export: `Full Name_id_assignsubmission_plugin`, then `/file` or `_file`.

use super::layout::Label;
use super::names::is_number;
use crate::grade::results::{Platform, Student};

pub fn label(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    // The default group has no number.
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => (name, Some(id.to_owned())),
        _ => (owner, None),
    };
    Some(Label {
        id: owner.to_owned(),
        student: Student {
            name: name.to_owned(),
            id,
            email: None,
            platform: Some(Platform::Moodle),
        },
        file: rest.split_once('_').map_or("", |(_plugin, file)| file),
    })
}
