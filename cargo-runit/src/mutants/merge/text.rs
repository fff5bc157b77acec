//! Writes the mutants into the files of the copy.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use syn::{ImplItemFn, parse_quote};

use super::{Layout, Merger, member, pack};
use crate::mutants::mutant::{Mutant, Region};
use crate::mutants::project::Unit;
use crate::variants::{self, Arms, Merged};
use crate::workspace::Edits;

/// A function's text, and the members that have it.
type Version = (String, Vec<usize>);

/// A body that does not compile if the conditions hold.
fn broken(conditions: &[String]) -> String {
    let attributes: String = conditions
        .iter()
        .map(|it| format!("#[cfg({it})] "))
        .collect();
    format!("{{ {attributes}let _: () = 0_u8; loop {{}} }}")
}

impl Merger<'_> {
    /// `alone` is always on.
    pub(super) fn write(
        &self,
        mutants: &[Mutant],
        merged: &[usize],
        alone: Option<usize>,
    ) -> Result<Layout> {
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        for &at in merged {
            members.entry(mutants[at].unit).or_default().push(at);
        }
        let mut edits = Vec::from_iter(self.project.files.iter().map(|_| Edits::default()));
        for (at, unit) in self.project.units.iter().enumerate() {
            let text = &self.project.files[unit.file].text;
            let own = alone
                .map(|mutant| &mutants[mutant])
                .filter(|mutant| mutant.unit == at);
            let own = own.map(|mutant| mutant.change.apply(text, unit.bytes.clone()));
            let (new, merged) = match (self.arms[at], own) {
                (None, None) => {
                    let Some((_, canary)) =
                        self.canaries(at).next().filter(|_| unit.function.is_none())
                    else {
                        continue;
                    };
                    let mut merged = Merged::default();
                    merged.line(broken(&[]), &[canary]);
                    (merged.text.clone(), Some((at, merged)))
                }
                (Some(arms), None) => {
                    let others =
                        self.versions(unit, mutants, members.remove(&at).unwrap_or_default());
                    let merged = self.switch(at, arms, probed(unit, text), others)?;
                    (merged.text.clone(), Some((at, merged)))
                }
                (Some(_), Some(own)) if syn::parse_str::<ImplItemFn>(&own).is_ok() => {
                    (self.switch(at, Arms::Inline, own, Vec::new())?.text, None)
                }
                (_, Some(own)) => (own, None),
            };
            edits[unit.file].insert(unit.bytes.start, new, merged);
            edits[unit.file].remove(unit.bytes.clone());
        }
        let mut layout = Layout::new();
        for (file, edits) in self.project.files.iter().zip(edits) {
            let (text, owners) = edits.apply(&file.text);
            self.mirror.write(&file.path, text.as_bytes())?;
            layout.insert(file.path.clone(), owners);
        }
        Ok(layout)
    }

    fn canaries(&self, unit: usize) -> impl Iterator<Item = (&[String], usize)> {
        let own = self
            .doubts
            .range((unit, Vec::new())..(unit + 1, Vec::new()));
        own.map(|((_, conditions), &member)| (&conditions[..], member))
    }

    fn versions(&self, unit: &Unit, mutants: &[Mutant], own: Vec<usize>) -> Vec<Version> {
        let text = &self.project.files[unit.file].text;
        let whole = |at: usize| {
            (
                mutants[at].change.apply(text, unit.bytes.clone()),
                vec![member(at)],
            )
        };
        let (mut versions, mut packed) = (Vec::new(), Vec::new());
        for at in own {
            match self.spots.get(&at) {
                Some(spot) => packed.push((member(at), &mutants[at].change, spot)),
                None => versions.push(whole(at)),
            }
        }
        for pack in pack::deal(packed) {
            let members = Vec::from_iter(pack.iter().map(|&(member, ..)| member));
            let shared = pack::write(text, unit.bytes.clone(), unit.sites[0].1, &pack);
            match members.len() > 1 && syn::parse_str::<ImplItemFn>(&shared).is_ok() {
                true => versions.push((shared, members)),
                false => versions.extend(members.iter().map(|member| whole(member - 1))),
            }
        }
        versions
    }

    fn switch(
        &self,
        unit: usize,
        arms: Arms,
        first: String,
        others: Vec<Version>,
    ) -> Result<Merged> {
        // A `const fn` is tried as a plain one, until a constant turns out to need it.
        let parse = |text: &str| {
            let mut function: ImplItemFn = syn::parse_str(text)?;
            function.sig.constness = None;
            function.attrs.push(parse_quote!(#[allow(warnings)]));
            anyhow::Ok(function)
        };
        let first = parse(&first)
            .with_context(|| format!("cannot read `{}` again", self.project.units[unit].name))?;
        let broken = |conditions| {
            anyhow::Ok(ImplItemFn {
                block: syn::parse_str(&broken(conditions))?,
                ..first.clone()
            })
        };
        let mut versions = vec![(first.clone(), vec![0])];
        for (text, members) in others {
            // One that does not parse does not compile either.
            versions.push((parse(&text).or_else(|_| broken(&[]))?, members));
        }
        for (conditions, member) in self.canaries(unit) {
            versions.push((broken(conditions)?, vec![member]));
        }
        Ok(variants::switch(
            self.project.units[unit].sites[0].1,
            &versions,
            arms,
        ))
    }
}

/// A function's text, with a probe in each region that has mutants.
fn probed(unit: &Unit, text: &str) -> String {
    let mut edits = Edits::<()>::default();
    let start = unit.bytes.start;
    for (region, site) in &unit.sites {
        let probe = format!("__runit_runtime::enter({site}); ");
        match region {
            Region::Function => {}
            Region::Statement(at) => edits.insert(at - start, probe, None),
            Region::Expression(bytes) => {
                edits.insert(bytes.start - start, format!("{{ {probe}"), None);
                edits.insert(bytes.end - start, "}", None);
            }
        }
    }
    edits.apply(&text[unit.bytes.clone()]).0
}
