//! `#[trace]`: makes a function record its branches, and how near it came to the others.

mod literals;
mod rewrite;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{
    Attribute, Block, Error, ImplItemFn, Item, ItemFn, Result, Signature, TraitItemFn, parse_quote,
};

use rewrite::Rewriter;

pub fn attribute(item: TokenStream) -> Result<TokenStream> {
    let mut item = syn::parse2(item)?;
    match &item {
        Item::Fn(function) if function.sig.constness.is_some() => Err(Error::new_spanned(
            function.sig.constness,
            "a `const fn` cannot be traced; remove `const`, or `#[trace]`",
        )),
        Item::Fn(_) | Item::Impl(_) | Item::Mod(_) | Item::Trait(_) => {
            Functions.visit_item_mut(&mut item);
            Ok(item.into_token_stream())
        }
        _ => Err(Error::new_spanned(
            item,
            "`#[trace]` goes on a function, an `impl`, a trait or a module",
        )),
    }
}

/// Traces each function in an item, inner ones too.
struct Functions;

impl VisitMut for Functions {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        self.trace(&mut function.attrs, &function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        self.trace(&mut function.attrs, &function.sig, &mut function.block);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        if let Some(block) = &mut function.default {
            self.trace(&mut function.attrs, &function.sig, block);
        }
    }
}

impl Functions {
    fn trace(&mut self, attributes: &mut Vec<Attribute>, signature: &Signature, block: &mut Block) {
        let has_own = attributes.iter().any(|it| {
            it.path()
                .segments
                .last()
                .is_some_and(|last| last.ident == "trace")
        });
        if signature.constness.is_some() || has_own {
            return;
        }
        let (numbers, words) = literals::of(block.to_token_stream());
        self.visit_block_mut(block);
        let name = signature.ident.to_string();
        let mut rewriter = Rewriter::new(&name, signature.ident.span());
        rewriter.visit_block_mut(block);
        let Rewriter {
            goals, complexity, ..
        } = rewriter;
        let start: Block = parse_quote!({
            use ::runit::evolve::trace as __trace;
            static __TRACED: __trace::Traced = __trace::Traced {
                name: #name,
                file: ::core::file!(),
                complexity: #complexity,
                goals: &[#(#goals),*],
                numbers: &[#(#numbers),*],
                words: &[#(#words),*],
                base: __trace::OnceLock::new(),
            };
            __trace::enter(&__TRACED, 0);
        });
        block.stmts.splice(0..0, start.stmts);
        // The added code, not the user's, would set these off.
        let lints = quote!(
            unused_parens,
            unused_braces,
            unreachable_code,
            static_mut_refs,
            clippy::all,
            clippy::pedantic
        );
        attributes.insert(0, parse_quote!(#[allow(#lints)]));
    }
}
