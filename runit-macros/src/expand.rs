//! Emits the user's block, one record that describes its tests, and a `#[test]` for each.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::checks;
use crate::parse::{Block, is_punct};
use crate::valid::{RUNNER_ATTRIBUTES, Suite, Test, is_source};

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
    let (mut records, mut calls, mut properties, mut wrappers) =
        (quote!(), quote!(), quote!(), quote!());
    for (id, test) in tests.iter().enumerate() {
        let id = Literal::usize_unsuffixed(id);
        let Test {
            name, cfgs, ignore, ..
        } = test;
        let (record, call) = (record(&id, test), call(test));
        records.extend(quote!(#(#cfgs)* #record,));
        if test.parameters.is_empty() {
            calls.extend(quote!(#(#cfgs)* #id => #call,));
        } else {
            let (text, cases) = (
                name.to_string(),
                test.cases
                    .as_ref()
                    .map_or(quote!(256), |count| quote!((#count) as u64)),
            );
            properties.extend(quote!(#(#cfgs)* #id => ::runit::__private::property::<#ty>(journal, #text, #cases, &|suite, source| #call),));
        }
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
                run: |id, journal| {
                    #[allow(deprecated, clippy::unnecessary_cast)]
                    match id {
                        #properties
                        _ => #lifecycle(journal, &mut |suite| match id { #calls _ => {} }),
                    }
                },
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
    let (ignored, is_property) = (test.ignore.is_some(), !test.parameters.is_empty());
    quote!(M { id: #id, name: #name, line: #line, column: #column, ignored: #ignored, is_property: #is_property })
}

fn call(test: &Test) -> TokenStream {
    let (name, source) = (test.name, quote!(source));
    let (mut draws, mut arguments) = (quote!(), quote!());
    for (at, parameter) in test.parameters.iter().enumerate() {
        let (value, pattern) = (
            format_ident!("value{at}"),
            parameter.pat.to_token_stream().to_string(),
        );
        if is_source(parameter) {
            arguments.extend(quote!(#source,));
        } else {
            let (label, ty) = (pattern.trim_start_matches("mut "), &parameter.ty);
            draws.extend(quote!(let #value = #source.parameter::<#ty>(#label);));
            arguments.extend(quote!(#value,));
        }
    }
    let call = match test.returns {
        None => quote!(suite.#name(#arguments)),
        Some(ty) => {
            let call = quote_spanned!(ty.span()=> suite.#name(#arguments));
            quote!(::runit::__private::returned(journal, #call))
        }
    };
    if draws.is_empty() {
        call
    } else {
        quote!({ #draws #call })
    }
}
