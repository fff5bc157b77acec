//! Emits the user's block, one record that describes its tests, and a `#[test]` for each.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::checks;
use crate::parse::{Block, is_punct};
use crate::valid::{RUNNER_ATTRIBUTES, Suite, Test};

/// The user's block, with its checks rewritten.
pub fn methods(block: Block) -> TokenStream {
    let mut tokens = Vec::new();
    // A trait's impl has been refused already; its tests would each be one more error.
    let members = block
        .members
        .into_iter()
        .filter(|_| block.item.trait_.is_none());
    for token in members.flat_map(|member| member.tokens) {
        if tokens.last().is_some_and(|last| is_punct(last, '#')) && is_runner_attribute(&token) {
            tokens.pop();
        } else {
            tokens.push(token);
        }
    }
    let mut body = Group::new(Delimiter::Brace, checks::rewrite(tokens));
    body.set_span(block.braces);
    let head = block.head;
    quote!(#[allow(non_snake_case)] #(#head)* #body)
}

fn is_runner_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(brackets) = token else {
        return false;
    };
    let name = brackets.stream().into_iter().next();
    name.is_some_and(|name| RUNNER_ATTRIBUTES.contains(&name.to_string().as_str()))
}

/// The error, and an attribute for the block that follows it, whose tests nothing now calls.
pub fn refusal(error: syn::Error) -> TokenStream {
    let error = error.into_compile_error();
    quote!(#error #[allow(unused)])
}

pub fn registration(suite: &Suite) -> TokenStream {
    let Suite { ty, module, tests } = suite;
    let (mut records, mut calls, mut wrappers) = (quote!(), quote!(), quote!());
    for (id, test) in tests.iter().enumerate() {
        let id = Literal::usize_unsuffixed(id);
        let Test {
            name, cfgs, ignore, ..
        } = test;
        let (record, call) = (record(&id, test), call(test));
        records.extend(quote!(#(#cfgs)* #record,));
        calls.extend(quote!(#(#cfgs)* #id => #call,));
        // Editors put their run button on the method because the wrapper reuses its name token.
        wrappers.extend(quote!(#(#cfgs)* #[test] #ignore fn #name() { run(#id) }));
    }
    let lifecycle = quote_spanned!(ty.span()=> ::runit::__private::lifecycle::<#ty>);
    let module_name = module.to_string();
    quote! {
        ::runit::__private::submit! {{
            use ::runit::__private::Method as M;
            ::runit::__private::Suite {
                module: ::core::concat!(::core::module_path!(), "::", #module_name),
                name: ::core::stringify!(#ty),
                file: ::core::file!(),
                type_id: ::core::any::TypeId::of::<#ty>,
                methods: &[#records],
                run: |id, journal| #lifecycle(journal, &|suite| {
                    #[allow(deprecated)]
                    match id { #calls _ => {} }
                }),
            }
        }}

        #[allow(non_snake_case, dead_code)]
        mod #module {
            fn run(id: u32) {
                ::runit::__private::run_under_libtest(::core::module_path!(), id)
            }
            #wrappers
        }
    }
}

fn record(id: &Literal, test: &Test) -> TokenStream {
    let name = test.name.to_string();
    let start = test.name.span().unwrap();
    let line = Literal::usize_unsuffixed(start.line());
    let column = Literal::usize_unsuffixed(start.column());
    let ignored = test.ignore.is_some();
    quote!(M { id: #id, name: #name, line: #line, column: #column, ignored: #ignored })
}

fn call(test: &Test) -> TokenStream {
    let name = test.name;
    match test.returns {
        None => quote!(suite.#name()),
        Some(ty) => {
            let call = quote_spanned!(ty.span()=> suite.#name());
            quote!(::runit::__private::returned(journal, #call))
        }
    }
}
