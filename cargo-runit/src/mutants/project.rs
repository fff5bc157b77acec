//! What is mutated and what tests it: packages, their files, and the units of code in those.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::Package;
use syn::Safety;
use syn::spanned::Spanned;

use super::mutant::{Change, File, Mutant, Region, Status};
use super::{equivalent, operators};
use crate::workspace::{Function, Sources};

pub struct Project {
    pub root: PathBuf,
    pub mutated: Vec<Package>,
    pub tested: Vec<Package>,
    /// If there is one, no other test is run.
    pub staff_suite: Option<String>,
    pub files: Vec<File>,
    /// Those without mutants too, since an endless loop may be in any of them.
    pub units: Vec<Unit>,
    pub sites: usize,
}

/// A function, or the value of a constant.
pub struct Unit {
    pub file: usize,
    pub name: String,
    pub bytes: Range<usize>,
    /// Absent for what is run while compiling.
    pub function: Option<Function>,
    pub is_conditional: bool,
    /// Its own first, and then one for each region in it that has mutants.
    pub sites: Vec<(Region, usize)>,
}

impl Project {
    /// A file that two crates share is taken once.
    pub fn read(&mut self, sources: Sources, is_macro: bool) -> Vec<(Unit, Vec<Change>)> {
        let mut places = HashMap::new();
        for (at, source) in sources.files.into_iter().enumerate() {
            if let Ok(path) = source.path.strip_prefix(&self.root)
                && self.files.iter().all(|file| file.path != path)
            {
                places.insert(at, self.files.len());
                self.files.push(File::new(path.to_owned(), source.text));
            }
        }
        let unit = |file, name, bytes, is_conditional| Unit {
            file,
            name,
            bytes,
            is_conditional,
            function: None,
            sites: Vec::new(),
        };
        let constants = sources.constants.into_iter().filter_map(|constant| {
            let file = *places.get(&constant.file)?;
            let changes = operators::of_constant(&self.files[file].text, &constant.value);
            Some((
                unit(
                    file,
                    constant.name,
                    constant.value.span().byte_range(),
                    constant.is_conditional,
                ),
                changes,
            ))
        });
        let functions = sources.functions.into_iter().filter_map(|function| {
            let file = *places.get(&function.file)?;
            let is_skipped =
                matches!(function.signature.safety, Safety::Unsafe(_)) || function.marks.is_skipped;
            let changes =
                operators::of_function(&self.files[file].text, &function.signature, &function.body);
            let unit = unit(
                file,
                function.name(),
                function.bytes.clone(),
                function.marks.is_conditional && !is_macro,
            );
            (!is_skipped).then(|| {
                (
                    Unit {
                        function: (!is_macro).then_some(function),
                        ..unit
                    },
                    changes,
                )
            })
        });
        constants.chain(functions).collect()
    }

    pub fn add(&mut self, mut unit: Unit, changes: Vec<Change>) -> Result<Vec<Mutant>> {
        let mut sites = HashMap::new();
        for region in [&Region::Function]
            .into_iter()
            .chain(changes.iter().map(|change| &change.region))
        {
            sites.entry(region.clone()).or_insert_with(|| {
                unit.sites.push((region.clone(), self.sites));
                self.sites += 1;
                self.sites - 1
            });
        }
        let heading = unit.function.as_ref().map_or(unit.bytes.start, |it| {
            it.signature.span().byte_range().start
        });
        let mutant = |change: Change| {
            let reason = |byte| equivalent::reason(&self.files[unit.file], &change, byte);
            Ok(Mutant {
                unit: self.units.len(),
                file: unit.file,
                site: sites[&change.region],
                status: Status::Pending,
                reason: reason(change.bytes.start)?.or(reason(heading)?),
                covered_by: Vec::new(),
                killed_by: Vec::new(),
                change,
            })
        };
        let mutants = changes.into_iter().map(mutant).collect();
        self.units.push(unit);
        mutants
    }
}
