//! Completes a variant that holds only the functions that differ from the solution.

use std::rc::Rc;

use anyhow::{Result, bail};
use quote::ToTokens;

use super::entry::{Entry, Kind, Shared};
use super::module::Module;

impl Module {
    /// Whether `variant` is a whole replacement for this module: it declares the public types
    /// again along with most public functions or, where there are no types, all of them.
    pub fn is_replaced_by(&self, variant: &Module) -> bool {
        let public = self
            .entries
            .iter()
            .filter(|entry| !entry.is_private && trait_name(entry).is_none());
        let again = |entry: &&Rc<Shared>| {
            variant
                .entries
                .iter()
                .any(|other| is_same_item(entry, other))
        };
        let types: Vec<_> = public.clone().filter(|entry| entry.is_type()).collect();
        let functions: Vec<_> = public
            .filter(|entry| matches!(entry.kind, Kind::Function(_)))
            .collect();
        let repeated = functions.iter().copied().filter(again).count();
        types.iter().all(again)
            && (repeated == functions.len()
                || (!types.is_empty() && 2 * repeated > functions.len()))
    }

    /// This module with the entries of `variant` in place of its own.
    pub fn overlaid(&self, variant: Module) -> Result<Module> {
        // Otherwise a misspelt name would quietly give a variant that is the solution.
        let has_effect = |entry: &Rc<Shared>| {
            trait_name(entry).is_some() || !matches!(self.counterpart(entry), Ok(None))
        };
        if let Some(name) = variant
            .entries
            .iter()
            .find_map(|entry| entry.name.as_ref())
            .filter(|_| !variant.entries.iter().any(has_effect))
        {
            bail!("it replaces nothing: the solution has no `{name}`");
        }
        let mut whole = self.clone();
        for entry in variant.entries {
            let Some(at) = self.counterpart(&entry)? else {
                whole.entries.push(entry);
                continue;
            };
            let (original, mut entry) = (&self.entries[at], Entry::clone(&entry));
            // A variant need not repeat the bounds of an `impl`, or a `pub`, or even the `impl`.
            if entry.owner.is_none() || parameters(&entry) == parameters(original) {
                entry.owner = original.owner.clone();
            }
            if let (Kind::Function(function), Kind::Function(original)) =
                (&mut entry.kind, &original.kind)
            {
                function.vis = original.vis.clone();
            }
            whole.entries[at] = Entry {
                is_private: original.is_private,
                ..entry
            }
            .shared();
        }
        Ok(whole)
    }

    fn counterpart(&self, entry: &Shared) -> Result<Option<usize>> {
        let is_loose = entry.owner.is_none() && matches!(entry.kind, Kind::Function(_));
        let rules: [&dyn Fn(&Shared) -> bool; 3] = [
            &|own| own.key == entry.key,
            &|own| is_same_item(own, entry),
            &|own| is_loose && own.name == entry.name && (!own.is_private || takes_self(entry)),
        ];
        for rule in rules {
            match (0..self.entries.len())
                .filter(|&at| rule(&self.entries[at]))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [at] => return Ok(Some(at)),
                _ => bail!(
                    "the solution has several of `{}`: put it in an `impl` written just as there",
                    entry.name.to_token_stream()
                ),
            }
        }
        Ok(None)
    }
}

fn is_same_item(a: &Entry, b: &Entry) -> bool {
    let is_named = a.name.is_some() || trait_name(a).is_some();
    is_named
        && a.name == b.name
        && a.owner_type() == b.owner_type()
        && trait_name(a) == trait_name(b)
}

fn trait_name(entry: &Entry) -> Option<String> {
    let (path, _) = entry.owner.as_ref()?.trait_.as_ref()?;
    Some(path.segments.last().to_token_stream().to_string())
}

fn parameters(entry: &Entry) -> Option<String> {
    entry
        .owner
        .as_ref()
        .map(|owner| owner.self_ty.to_token_stream().to_string())
}

fn takes_self(entry: &Entry) -> bool {
    matches!(&entry.kind, Kind::Function(function) if function.sig.receiver().is_some())
}
