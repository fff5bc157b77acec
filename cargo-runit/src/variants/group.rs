//! Implementations that can share a build: they differ only in bodies and in private items.

use std::collections::HashSet;
use std::rc::Rc;

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Attribute;

use super::entry::{Entry, Kind, Shared};
use super::module::Module;
use super::tokens::rename;

/// A new private function with one of these names would take other members' calls of a trait's.
const SHADOWS: [&str; 12] = [
    "clone",
    "default",
    "drop",
    "eq",
    "ne",
    "cmp",
    "hash",
    "fmt",
    "from",
    "into",
    "to_owned",
    "to_string",
];

pub struct Group {
    pub(super) attrs: Vec<Attribute>,
    pub(super) slots: IndexMap<String, Slot>,
    size: usize,
}

/// One item of the merged module.
#[derive(Default)]
pub(super) struct Slot {
    /// Each distinct text that the item has, and the members that have it.
    pub versions: IndexMap<String, (Rc<Shared>, Vec<usize>)>,
}

impl Group {
    pub fn new(first: &Module) -> Group {
        let mut group = Group {
            attrs: first.attrs.clone(),
            slots: IndexMap::new(),
            size: 0,
        };
        group.add(first.entries.clone());
        group
    }

    /// Adds a member, unless it differs in more than bodies and private items.
    pub fn join(&mut self, module: &Module) -> bool {
        let suffix = format!("_runit{}", self.size);
        let mut module = module.clone();
        while let Some(entry) = module
            .entries
            .iter()
            .find(|entry| !self.accepts(entry, &suffix))
        {
            match renamed(&module, entry, &suffix) {
                Some(renamed) => module = renamed,
                None => return false,
            }
        }
        let keys: HashSet<_> = module.entries.iter().map(|entry| &entry.key).collect();
        let is_lacking = |(key, slot): (&String, &Slot)| {
            let (entry, _) = &slot.versions[0];
            let is_of_another_type = entry
                .owner_type()
                .is_some_and(|ty| self.is_private_type(ty) && !module.defines(ty));
            !keys.contains(key) && !entry.is_private && !is_of_another_type
        };
        let fits = !self.slots.iter().any(is_lacking);
        if fits {
            self.add(module.entries);
        }
        fits
    }

    fn is_private_type(&self, ty: &syn::Ident) -> bool {
        let mut entries = self.slots.values().map(|slot| &slot.versions[0].0);
        entries.any(|entry| entry.is_type() && entry.is_private && entry.name.as_ref() == Some(ty))
    }

    fn accepts(&self, entry: &Shared, suffix: &str) -> bool {
        match (self.slots.get(&entry.key), &entry.name) {
            (Some(slot), _) => slot.versions[0].0.shape == entry.shape,
            _ if entry.key.contains(suffix) => true,
            // A new type is renamed, so that the `impl`s for it are this member's alone.
            (None, Some(name)) => {
                entry.is_private && !entry.is_type() && !SHADOWS.iter().any(|word| name == word)
            }
            (None, None) => entry.is_private,
        }
    }

    fn add(&mut self, entries: Vec<Rc<Shared>>) {
        for entry in entries {
            let mut key = entry.key.clone();
            // Items that `#[cfg]` tells apart have one name.
            while self.slots.get(&key).is_some_and(|slot| {
                slot.versions
                    .values()
                    .any(|(_, members)| members.last() == Some(&self.size))
            }) {
                key.push('+');
            }
            let slot = self.slots.entry(key).or_default();
            let (_, members) = slot
                .versions
                .entry(entry.text.clone())
                .or_insert((entry, Vec::new()));
            members.push(self.size);
        }
        self.size += 1;
    }

    /// The switches at which a member parts from the first. A test that reaches none of them on
    /// the first member cannot tell the two apart.
    pub fn switches(&self, member: usize) -> Vec<usize> {
        let parts = |slot: &Slot| {
            slot.versions
                .values()
                .skip(1)
                .any(|(_, members)| members.contains(&member))
        };
        self.slots
            .values()
            .enumerate()
            .filter(|(_, slot)| parts(slot))
            .map(|(site, _)| site)
            .collect()
    }
}

/// The module with a private item under a name of its own.
fn renamed(module: &Module, entry: &Entry, suffix: &str) -> Option<Module> {
    let name = entry
        .name
        .as_ref()
        .filter(|_| entry.is_private && !matches!(entry.kind, Kind::Import(_)))?;
    let entries = module.entries.iter().map(|entry| entry.item());
    let tokens: TokenStream = quote!(#(#entries)*);
    // A format string and a child module can name it where renaming does not reach.
    let text = tokens.to_string();
    if text.contains(&format!("{{{name}"))
        || text.contains("mod ")
        || name.to_string().ends_with(suffix)
    {
        return None;
    }
    let new_name = format!("{}{suffix}", name.to_string().trim_start_matches("r#"));
    let is_method = entry.owner.is_some() && matches!(entry.kind, Kind::Function(_));
    let mut renamed =
        Module::from_file(syn::parse2(rename(tokens, name, &new_name, is_method)).ok()?).ok()?;
    // Each entry of a trait's `impl` came back in an `impl` of its own, with a marker of its own.
    let mut seen = HashSet::new();
    renamed
        .entries
        .retain(|entry| entry.name.is_some() || seen.insert(entry.key.clone()));
    Some(renamed)
}
