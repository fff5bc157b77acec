//! Learns from a build's errors which mutants do not compile, and which functions cannot be merged so.

use std::collections::BTreeSet;
use std::ops::Range;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::{Layout, Merger, pack};
use crate::build::has_code;
use crate::mutants::mutant::{Mutant, Status};
use crate::mutants::project::Unit;
use crate::variants::{self, Arms};
use crate::workspace::Build;

/// An `impl` inside a body is there once for each member.
const REPEATED: &[&str] = &["E0119", "E0428", "E0592"];
/// Errors of types, which are where their cause is. One of moves or borrows may be far from it.
const LOCAL: &[&str] = &["E0277", "E0308", "E0368", "E0369", "E0599", "E0600"];
/// After this many builds, all the mutants in a shared copy with an error get copies of their own.
const ROUNDS: usize = 3;

/// Where an error points in the merged text of a unit.
struct Place<'a> {
    unit: usize,
    text: &'a str,
    bytes: Range<usize>,
    members: &'a [usize],
}

impl Place<'_> {
    fn is_mutated(&self) -> bool {
        self.members.first().is_some_and(|&member| member > 0)
    }

    /// The one member whose fault the error surely is.
    fn culprit(&self, error: &Diagnostic) -> Option<usize> {
        match self.members {
            &[only] => Some(only),
            all => pack::owner(self.text, self.bytes.start)
                .filter(|it| all.contains(it) && has_code(error, LOCAL)),
        }
    }

    fn suspects(&self) -> impl Iterator<Item = usize> {
        pack::near(self.text, self.bytes.clone()).filter(|it| self.members.contains(it))
    }
}

impl Merger<'_> {
    /// Says whether the next build will differ.
    pub(super) fn learn(
        &mut self,
        build: &Build,
        layout: &Layout,
        mutants: &mut [Mutant],
        round: usize,
    ) -> bool {
        let [mut troubled, mut needed, mut excused, mut suspects] = [const { BTreeSet::new() }; 4];
        let mut blamed = Vec::new();
        for error in &build.errors {
            let places = Vec::from_iter(spans(error).filter_map(|span| self.place(layout, span)));
            let mutated = places
                .iter()
                .find(|place| place.is_mutated() && !has_code(error, REPEATED));
            if let Some(place) = mutated {
                if let Some(member) = place.culprit(error) {
                    blamed.push((place.unit, member, &error.message));
                    continue;
                }
                let mut near = Vec::from_iter(places.iter().flat_map(Place::suspects));
                if near.is_empty() || round >= ROUNDS {
                    near.extend(place.members);
                }
                suspects.extend(near);
            } else if has_code(error, &["E0015"]) {
                excused.extend(places.first().map(|place| place.unit));
                let is_needed =
                    |&at: &usize| self.has_probes(at) && calls(error, &self.project.units[at]);
                needed.extend((0..self.arms.len()).filter(is_needed));
            } else {
                troubled.extend(places.first().map(|place| place.unit));
            }
        }
        for &unit in &troubled {
            self.arms[unit] = self.arms[unit]
                .filter(|&arms| arms == Arms::Closures)
                .map(|_| Arms::Inline);
        }
        needed.iter().for_each(|&unit| self.arms[unit] = None);
        // An error that the original has too is no mutant's own.
        let is_own = |unit| !troubled.contains(&unit) && !excused.contains(&unit);
        suspects.retain(|member| is_own(mutants[member - 1].unit));
        self.spots
            .retain(|at, _| !suspects.contains(&super::member(*at)));
        blamed.retain(|&(unit, ..)| is_own(unit));
        for &(unit, member, message) in &blamed {
            let function = self.project.units[unit].function.as_ref();
            let is_about_types = ["incompatible types", "mismatched types", "opaque"]
                .iter()
                .any(|words| message.contains(words));
            match mutants.get_mut(member - 1) {
                None => self.doubts.retain(|_, canary| *canary != member),
                Some(_)
                    if is_about_types
                        && function.is_some_and(|it| variants::is_opaque(&it.signature.output)) =>
                {
                    self.loners.insert(member - 1);
                }
                Some(mutant) => {
                    (mutant.status, mutant.reason) = (Status::CompileError, Some(message.clone()))
                }
            }
        }
        !(troubled.is_empty() && needed.is_empty() && blamed.is_empty() && suspects.is_empty())
    }

    fn place<'a>(&self, layout: &'a Layout, span: &DiagnosticSpan) -> Option<Place<'a>> {
        let path = fs_err::canonicalize(self.mirror.copy.join(&span.file_name)).ok()?;
        let units = layout.get(path.strip_prefix(&self.mirror.copy).ok()?)?;
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        let (whole, (unit, merged)) = units.iter().find(|(bytes, _)| bytes.contains(&start))?;
        let bytes = start - whole.start..end.min(whole.end) - whole.start;
        Some(Place {
            unit: *unit,
            text: &merged.text,
            members: merged.members_at(bytes.start),
            bytes,
        })
    }
}

/// Whether an error is about a call of this `const fn`, which was made a plain one.
fn calls(error: &Diagnostic, unit: &Unit) -> bool {
    let signature = unit.function.as_ref().map(|it| &it.signature);
    signature
        .filter(|it| it.constness.is_some())
        .is_some_and(|it| {
            let (name, message) = (&it.ident, &error.message);
            message.contains("non-const") && message.contains(&format!("{name}`"))
                || message.contains(&format!("{name}::<"))
        })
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
