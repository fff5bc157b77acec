//! Writes the versions of one function as a single function, with a switch at its top.
//!
//! No path in it starts with `::`, which in the 2015 edition is the crate's own root.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{FnArg, ImplItemFn, ReceiverKind, ReturnType, Signature, parse_quote};

use super::steps::Steps;
use crate::tokens::words;

/// Where each version's body goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Arms {
    /// A closure is a function of its own, so merging enlarges no stack frame, yet it sees `Self`
    /// and the generic parameters, even in a trait's `impl`.
    Closures,
    /// For a body that a closure cannot hold.
    Inline,
}

/// Merged source.
#[derive(Default)]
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

    pub(super) fn append(&mut self, other: Merged) {
        let start = self.text.len();
        self.text += &other.text;
        let moved =
            |(bytes, members): (Range<usize>, _)| (start + bytes.start..start + bytes.end, members);
        self.origins.extend(other.origins.into_iter().map(moved));
    }

    /// Adds text that is there for these members.
    pub fn line(&mut self, text: impl ToString, members: &[usize]) {
        let start = self.text.len();
        self.text += &(text.to_string() + "\n");
        self.origins
            .push((start..self.text.len(), members.to_vec()));
    }
}

impl Arms {
    pub fn best_for(signature: &Signature) -> Arms {
        if signature.asyncness.is_some() || is_opaque(&signature.output) {
            Arms::Inline
        } else {
            Arms::Closures
        }
    }
}

/// Whether each version may return a type of its own.
pub fn is_opaque(output: &ReturnType) -> bool {
    words(output.to_token_stream()).contains("impl")
}

/// Each version comes with the members that have it. The first is also for all the rest.
pub fn switch(site: usize, versions: &[(ImplItemFn, Vec<usize>)], arms: Arms) -> Merged {
    let (
        ImplItemFn {
            attrs, vis, sig, ..
        },
        members,
    ) = &versions[0];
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
    // Those written inside the body cannot stand before the function.
    let attrs = attrs.iter().map(|attribute| &attribute.meta);
    let mut merged = Merged::default();
    let header = quote!(#(#[#attrs])* #vis #signature);
    merged.line(
        format!("{header} {{ match __runit_runtime::enter({site}) {{"),
        members,
    );
    // The first arm decides the type, so that an error points at the one that differs.
    let others = versions[1..]
        .iter()
        .flat_map(|(_, members)| members)
        .map(|&member| Literal::usize_unsuffixed(member));
    let rest = if versions.len() > 1 {
        quote!(__runit_on if match __runit_on { #(#others)|* => false, _ => true })
    } else {
        quote!(_)
    };
    for (at, (function, members)) in versions.iter().enumerate() {
        let numbers = members
            .iter()
            .map(|&member| Literal::usize_unsuffixed(member));
        let pattern = match at {
            0 => rest.clone(),
            _ if at + 1 == versions.len() => quote!(_),
            _ => quote!(#(#numbers)|*),
        };
        let arm = arm(function, arms);
        merged.line(quote!(#pattern => #arm), members);
    }
    merged.line("} }", &[]);
    merged
}

fn arm(function: &ImplItemFn, arms: Arms) -> TokenStream {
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
    let statements = &body.stmts;
    if arms == Arms::Inline {
        return quote!({ #(#bindings)* #(#statements)* });
    }
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, ty) => quote!(#ty),
    };
    quote!({
        let __runit_once = __runit_runtime::Once;
        (move || -> #output { let __runit_once = __runit_once; #(#bindings)* #(#statements)* })()
    })
}
