//! Learns from a build's errors which mutants do not compile, and which functions cannot be merged so.

use std::collections::BTreeSet;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::{CANARY, Layout, Merger};
use crate::mutants::mutant::{Mutant, Status};
use crate::mutants::project::Unit;
use crate::variants::{self, Arms};
use crate::workspace::Build;

impl Merger<'_> {
    /// Says whether the next build will differ.
    pub(super) fn learn(&mut self, build: &Build, layout: &Layout, mutants: &mut [Mutant]) -> bool {
        let [mut troubled, mut needed, mut excused] = [const { BTreeSet::new() }; 3];
        let mut blamed = Vec::new();
        for error in &build.errors {
            let places: Vec<_> = spans(error)
                .filter_map(|span| self.place(layout, span))
                .collect();
            let only_calls = |name: &str| {
                error.message.contains("non-const") && error.message.contains(&format!("{name}`"))
                    || error.message.contains(&format!("{name}::<"))
            };
            let is_needed = |unit: &Unit| {
                unit.function.as_ref().is_some_and(|it| {
                    it.signature.constness.is_some() && only_calls(&it.signature.ident.to_string())
                })
            };
            let has_code = |codes: &[&str]| {
                error
                    .code
                    .as_ref()
                    .is_some_and(|it| codes.contains(&&*it.code))
            };
            // An `impl` inside a body is there once for each member.
            let is_repeated = has_code(&["E0119", "E0428", "E0592"]);
            let place = places
                .iter()
                .find(|(_, member)| *member > 0 && !is_repeated)
                .or(places.first());
            match place {
                Some(&(unit, member)) if member > 0 && !is_repeated => {
                    blamed.push((unit, member, &error.message))
                }
                _ if has_code(&["E0015"]) => {
                    excused.extend(place.map(|&(unit, _)| unit));
                    needed.extend(
                        (0..self.arms.len()).filter(|&at| {
                            self.has_probes(at) && is_needed(&self.project.units[at])
                        }),
                    );
                }
                Some(&(unit, _)) => drop(troubled.insert(unit)),
                None => {}
            }
        }
        for &unit in &troubled {
            self.arms[unit] = self.arms[unit]
                .filter(|&arms| arms == Arms::Closures)
                .map(|_| Arms::Inline);
        }
        needed.iter().for_each(|&unit| self.arms[unit] = None);
        // An error that the original has too is no mutant's own.
        blamed.retain(|(unit, ..)| !troubled.contains(unit) && !excused.contains(unit));
        for &(unit, member, message) in &blamed {
            let output = self.project.units[unit]
                .function
                .as_ref()
                .map(|function| &function.signature.output);
            if member == CANARY {
                self.doubted.remove(&unit);
            } else if output.is_some_and(variants::is_opaque)
                && (message.contains("incompatible types")
                    || message.contains("mismatched types")
                    || message.contains("opaque"))
            {
                self.loners.insert(member - 1);
            } else {
                (mutants[member - 1].status, mutants[member - 1].reason) =
                    (Status::CompileError, Some(message.clone()));
            }
        }
        !(troubled.is_empty() && needed.is_empty() && blamed.is_empty())
    }

    /// The unit and the member whose text holds a span.
    fn place(&self, layout: &Layout, span: &DiagnosticSpan) -> Option<(usize, usize)> {
        let path = fs_err::canonicalize(self.mirror.copy.join(Path::new(&span.file_name))).ok()?;
        let byte = span.byte_start as usize;
        let (bytes, (unit, merged)) = layout
            .get(path.strip_prefix(&self.mirror.copy).ok()?)?
            .iter()
            .find(|(bytes, _)| bytes.contains(&byte))?;
        Some((
            *unit,
            merged
                .members_at(byte - bytes.start)
                .first()
                .copied()
                .unwrap_or(0),
        ))
    }
}

/// Each place that an error points to, the main ones first, and each call of a macro on the way there.
fn spans(error: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    let (main, others): (Vec<_>, Vec<_>) = error.spans.iter().partition(|span| span.is_primary);
    let notes = error.children.iter().flat_map(|note| &note.spans);
    main.into_iter()
        .chain(others)
        .chain(notes)
        .flat_map(crate::build::outwards)
}
