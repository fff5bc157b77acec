//! Writes a group as one module: a switch in each function that differs, and a count of steps.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;

use super::entry::{Entry, Kind};
use super::group::{Group, Slot};
use super::steps::Steps;
use super::switch::{Arms, Merged, switch};

impl Group {
    /// With `counted` false, a group of one comes out as it was written.
    pub fn emit(&self, counted: bool) -> Merged {
        let mut blocks: IndexMap<String, Vec<(usize, &Slot)>> = IndexMap::new();
        for (site, (key, slot)) in self.slots.iter().enumerate() {
            let entry = &slot.versions[0].0;
            blocks
                .entry(if entry.owner.is_some() {
                    entry.header()
                } else {
                    key.clone()
                })
                .or_default()
                .push((site, slot));
        }
        let mut merged = Merged::default();
        let attrs = &self.attrs;
        merged.line(quote!(#(#attrs)*), &[]);
        // All code from one macro has one `Location`, so a test's callback cannot tell bodies apart by line.
        let mut all = self.slots.values().flat_map(|slot| slot.versions.keys());
        let in_macro =
            counted && !all.any(|text| text.contains("macro_rules") || text.contains("$ "));
        merged.line(
            if in_macro {
                "macro_rules! __runit_merged { () => {"
            } else {
                ""
            },
            &[],
        );
        for slots in blocks.values() {
            let (first, members) = &slots[0].1.versions[0];
            let header = first.owner.to_token_stream().to_string();
            merged.line(header.trim_end_matches('}'), members);
            slots
                .iter()
                .for_each(|&(site, slot)| write_slot(&mut merged, site, slot, counted));
            merged.line(if header.is_empty() { "" } else { "}" }, &[]);
        }
        merged.line(
            if in_macro {
                "} } __runit_merged!();"
            } else {
                ""
            },
            &[],
        );
        merged
    }
}

fn write_slot(merged: &mut Merged, site: usize, slot: &Slot, counted: bool) {
    let (first, members) = &slot.versions[0];
    if first.switchable().is_none() || slot.versions.len() == 1 {
        return merged.line(
            if counted {
                with_steps(first)
            } else {
                first.tokens()
            },
            members,
        );
    }
    let versions = slot
        .versions
        .values()
        .filter_map(|(entry, members)| Some((entry.switchable()?.clone(), members.clone())));
    merged.append(switch(site, &versions.collect::<Vec<_>>(), Arms::Closures));
}

fn with_steps(entry: &Entry) -> TokenStream {
    let Kind::Function(function) = &entry.kind else {
        return entry.tokens();
    };
    let mut function = function.clone();
    Steps.visit_impl_item_fn_mut(&mut function);
    function.into_token_stream()
}
