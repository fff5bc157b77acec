//! Writes a group as one module: a switch in each function that differs, and a count of steps.

use std::ops::Range;

use indexmap::IndexMap;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, FnArg, ImplItemFn, ReceiverKind, ReturnType, parse_quote};

use super::group::{Group, Slot};
use super::module::{Entry, Kind};

/// The source of a group's module.
pub struct Merged {
    pub text: String,
    /// Which members each stretch of the text is there for.
    origins: Vec<(Range<usize>, Vec<usize>)>,
}

impl Merged {
    /// The members whose own code holds this byte.
    pub fn members_at(&self, byte: usize) -> &[usize] {
        self.origins
            .iter()
            .find(|(range, _)| range.contains(&byte))
            .map_or(&[], |(_, members)| members)
    }

    fn line(&mut self, text: impl ToString, members: &[usize]) {
        let start = self.text.len();
        self.text += &(text.to_string() + "\n");
        self.origins
            .push((start..self.text.len(), members.to_vec()));
    }
}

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
        let mut merged = Merged {
            text: String::new(),
            origins: Vec::new(),
        };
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
    let Some(function) = first.switchable().filter(|_| slot.versions.len() > 1) else {
        return merged.line(
            if counted {
                with_steps(first)
            } else {
                first.tokens()
            },
            members,
        );
    };
    let ImplItemFn {
        attrs, vis, sig, ..
    } = function;
    let mut signature = sig.clone();
    for (at, input) in signature.inputs.iter_mut().enumerate() {
        let name = format_ident!("__runit_{at}");
        match input {
            FnArg::Typed(typed) => *typed.pat = parse_quote!(#name),
            FnArg::Receiver(receiver) if !matches!(receiver.kind, ReceiverKind::Reference(..)) => {
                receiver.mutability = Some(Default::default())
            }
            FnArg::Receiver(_) => {}
        }
    }
    merged.line(
        format!(
            "{} {{ match ::__runit_runtime::enter({site}) {{",
            quote!(#(#attrs)* #vis #signature)
        ),
        members,
    );
    for (version, (entry, members)) in slot.versions.values().enumerate().rev() {
        let numbers = members
            .iter()
            .map(|&member| Literal::usize_unsuffixed(member));
        let pattern = if version == 0 {
            quote!(_)
        } else {
            quote!(#(#numbers)|*)
        };
        let arm = entry.switchable().map(arm);
        merged.line(quote!(#pattern => #arm), members);
    }
    merged.line("} }", &[]);
}

/// A closure is a function of its own, so merging enlarges no stack frame, yet it sees `Self`
/// and the generic parameters, even in a trait's `impl`.
fn arm(function: &ImplItemFn) -> TokenStream {
    let mut body = function.block.clone();
    Steps.count(&mut body);
    Steps.visit_block_mut(&mut body);
    let bindings = function.sig.inputs.iter().enumerate().map(|(at, input)| {
        let FnArg::Typed(typed) = input else {
            return quote!();
        };
        let (pattern, name) = (&typed.pat, format_ident!("__runit_{at}"));
        quote!(let mut #name = #name; let #pattern = #name;)
    });
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, ty) => quote!(#ty),
    };
    let statements = &body.stmts;
    quote!({
        let __runit_once = ::__runit_runtime::Once;
        (move || -> #output { let __runit_once = __runit_once; #(#bindings)* #(#statements)* })()
    })
}

fn with_steps(entry: &Entry) -> TokenStream {
    let Kind::Function(function) = &entry.kind else {
        return entry.tokens();
    };
    let mut function = function.clone();
    Steps.visit_impl_item_fn_mut(&mut function);
    function.into_token_stream()
}

/// Counts each call and each turn of a loop, except where the compiler runs the code.
struct Steps;

impl Steps {
    fn count(&self, block: &mut Block) {
        block
            .stmts
            .insert(0, parse_quote!(::__runit_runtime::step();));
    }
}

impl VisitMut for Steps {
    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        if function.sig.constness.is_none() {
            self.visit_block_mut(&mut function.block);
            self.count(&mut function.block);
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            syn::Item::Fn(function) if function.sig.constness.is_none() => {
                self.visit_block_mut(&mut function.block);
                self.count(&mut function.block);
            }
            _ => {}
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Const(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Loop(turn) => self.count(&mut turn.body),
            Expr::While(turn) => self.count(&mut turn.body),
            Expr::ForLoop(turn) => self.count(&mut turn.body),
            Expr::Closure(closure) => match &mut *closure.body {
                Expr::Block(body) => self.count(&mut body.block),
                body => *body = parse_quote!((::__runit_runtime::step(), #body).1),
            },
            _ => {}
        }
    }
}
