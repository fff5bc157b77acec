//! What reports call each test, and each way of not passing.

use std::collections::HashMap;

use super::bench::Bench;
use crate::build::{Remark, Source};
use crate::matrix::{Ending, Failure, Listed};

pub fn path(test: &Listed) -> [&str; 3] {
    [
        test.module
            .split_once("::")
            .map_or("", |(_, module)| module),
        &test.suite,
        &test.name,
    ]
}

/// For each module, suite and method: the method alone if that is unique, or else with more.
pub fn short_names(paths: Vec<[&str; 3]>) -> Vec<String> {
    let forms = |&[module, suite, name]: &[&str; 3]| {
        [
            name.to_owned(),
            format!("{suite}::{name}"),
            format!("{module}::{name}"),
        ]
    };
    let mut uses: HashMap<String, usize> = HashMap::new();
    paths
        .iter()
        .flat_map(forms)
        .for_each(|form| *uses.entry(form).or_default() += 1);
    let shortest = |[name, with_suite, with_module]: [String; 3]| {
        [name, with_suite]
            .into_iter()
            .find(|form| uses[form] == 1)
            .unwrap_or(with_module)
    };
    paths.iter().map(forms).map(shortest).collect()
}

/// A failure in words. `quotable` gives the source of a note whose line the reader may see.
pub fn remarks<'a>(
    bench: &Bench,
    failure: &Failure,
    quotable: impl Fn(&crate::matrix::Note) -> Option<Source<'a>>,
) -> Vec<Remark> {
    let noted = failure.notes.iter().take(3).map(|note| {
        let remark = Remark::new(note.lines.first().map_or("", String::as_str))
            .with(note.lines.iter().skip(1));
        quotable(note).into_iter().fold(remark, |remark, source| {
            remark.at(source.name, source.text, note.line as usize)
        })
    });
    let ending = match failure.ending {
        Ending::Failed => None,
        Ending::Steps | Ending::Time => {
            Some("did not finish in time: look for a loop that never ends".to_owned())
        }
        Ending::Memory => Some(format!(
            "ran past the memory limit of {} MB",
            bench.memory() >> 20
        )),
        Ending::Disk => Some("ran past the disk limit".to_owned()),
        Ending::StackOverflow => {
            Some("stack overflow: a function probably keeps calling itself".to_owned())
        }
        Ending::Abort => Some("aborted".to_owned()),
        Ending::Exit(code) => Some(format!("called exit({code})")),
        Ending::Signal(signal) => Some(format!("killed by signal {signal}")),
    };
    noted.chain(ending.map(Remark::new)).collect()
}
