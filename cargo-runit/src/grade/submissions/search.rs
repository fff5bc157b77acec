//! Looks through one submission, and the zips in it, for one file.

use anyhow::Result;

use super::entry::{Content, Entry, UNPACKED_LIMIT};
use super::{Submission, names};
use crate::build::{Remark, SOURCE_LIMIT};
use crate::files;

pub const DEPTH_LIMIT: usize = 64;
const ZIP_DEPTH_LIMIT: usize = 4;
const ENTRY_LIMIT: usize = 200_000;
/// More candidates than this would not make the report any clearer.
const NAMED_LIMIT: usize = 10;

pub fn file(
    submission: &Submission,
    name: &str,
    wanted: &[&str],
) -> Result<Result<String, Remark>> {
    let mut search = Search::new(name, wanted);
    match search.run(submission) {
        Err(Stop::Failed(error)) => return Err(error),
        Err(Stop::Refused(why)) => return Ok(Err(Remark::new(format!("refused: {why}")))),
        Ok(()) | Err(Stop::Enough) => {}
    }
    let mut found = search.found;
    // A whole project comes with the framework that was handed out, which has a lib.rs too.
    let is_own = |candidate: &Candidate| !format!("/{}", candidate.path).contains("/runit/");
    if found.iter().any(is_own) {
        found.retain(is_own);
    }
    Ok(match (found.len(), search.unopened) {
        (0, Some(why)) => Err(Remark::new(why)),
        (0, None) => Err(Remark::new(format!("{name} is missing"))),
        (1, _) => Ok(found.remove(0).text),
        _ => Err(
            Remark::new(format!("several different files could be {name}; keep one"))
                .with(found.iter().map(|candidate| candidate.path.as_str())),
        ),
    })
}

pub fn has_candidate(submission: &Submission, name: &str, wanted: &[&str]) -> bool {
    let mut search = Search::new(name, wanted);
    search.run(submission).is_err() || !search.found.is_empty() || search.unopened.is_some()
}

enum Stop {
    Enough,
    /// The student's doing.
    Refused(String),
    /// The grader's own disk could not be read.
    Failed(anyhow::Error),
}

struct Candidate {
    path: String,
    text: String,
}

#[derive(Clone, Copy, Default)]
struct Depth {
    levels: usize,
    zips: usize,
}

#[derive(Default)]
struct Search<'a> {
    name: &'a str,
    wanted: &'a [&'a str],
    found: Vec<Candidate>,
    /// Why a zip could not be opened, which matters only if the file is nowhere else.
    unopened: Option<String>,
    entries: usize,
    unpacked: u64,
}

impl<'a> Search<'a> {
    fn new(name: &'a str, wanted: &'a [&'a str]) -> Self {
        Search {
            name,
            wanted,
            ..Search::default()
        }
    }

    fn run(&mut self, submission: &Submission) -> Result<(), Stop> {
        for entry in &submission.entries {
            let is_unnamed = submission.is_bare
                && !entry.has_children()
                && names::stands_for(&entry.name, self.wanted).is_none();
            if is_unnamed && self.wanted.first() == Some(&self.name) {
                self.read(entry, &entry.name)?;
            } else {
                let path = if entry.is_folder() { "" } else { &entry.name };
                self.visit(entry, path, Depth::default())?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, entry: &Entry, path: &str, depth: Depth) -> Result<(), Stop> {
        if !entry.has_children() {
            return match names::stands_for(&entry.name, self.wanted) == Some(self.name) {
                true => self.read(entry, path),
                false => Ok(()),
            };
        }
        let depth = Depth {
            levels: depth.levels + 1,
            zips: depth.zips + usize::from(entry.is_zip()),
        };
        refuse_if(depth.levels > DEPTH_LIMIT, || {
            format!("folders are nested more than {DEPTH_LIMIT} deep")
        })?;
        refuse_if(depth.zips > ZIP_DEPTH_LIMIT, || {
            format!("zips are nested more than {ZIP_DEPTH_LIMIT} deep")
        })?;
        if let Content::ZippedFile(member) = &entry.content {
            self.unpack(member.size)?;
        }
        let children = match entry.children() {
            Ok(children) => children,
            Err(error) if entry.is_zip() => {
                self.unopened = Some(format!("{path} cannot be opened: {error}"));
                return Ok(());
            }
            Err(error) => return Err(Stop::Failed(error)),
        };
        self.entries += children.len();
        refuse_if(self.entries > ENTRY_LIMIT, || {
            format!("there are more than {ENTRY_LIMIT} files and folders")
        })?;
        children.iter().try_for_each(|child| {
            let path = format!("{path}/{}", child.name);
            self.visit(child, path.trim_start_matches('/'), depth)
        })
    }

    fn read(&mut self, entry: &Entry, path: &str) -> Result<(), Stop> {
        let size = entry.size().map_err(Stop::Failed)?;
        refuse_if(size > SOURCE_LIMIT, || {
            format!("{} is larger than {} MiB", self.name, SOURCE_LIMIT >> 20)
        })?;
        self.unpack(size)?;
        let mut bytes = Vec::new();
        let blame = |error| match entry.content {
            Content::ZippedFile(_) => Stop::Refused(format!("{path} cannot be unzipped: {error}")),
            _ => Stop::Failed(error),
        };
        entry.copy_to(&mut bytes).map_err(blame)?;
        let (path, text) = (path.to_owned(), files::decode(&bytes));
        if self.found.iter().all(|other| other.text != text) {
            self.found.push(Candidate { path, text });
        }
        match self.found.len() {
            NAMED_LIMIT => Err(Stop::Enough),
            _ => Ok(()),
        }
    }

    fn unpack(&mut self, size: u64) -> Result<(), Stop> {
        self.unpacked = self.unpacked.saturating_add(size);
        refuse_if(self.unpacked > UNPACKED_LIMIT, || {
            format!("it unpacks to more than {} GiB", UNPACKED_LIMIT >> 30)
        })
    }
}

fn refuse_if(is_past_limit: bool, why: impl FnOnce() -> String) -> Result<(), Stop> {
    match is_past_limit {
        true => Err(Stop::Refused(why())),
        false => Ok(()),
    }
}
