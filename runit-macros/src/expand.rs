//! Emits the user's block, one record that describes its tests, and a `#[test]` for each.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, PatType, Type};

use crate::checks;
use crate::marks::RUNNER_ATTRIBUTES;
use crate::operand::source_text;
use crate::parse::{Block, Method, is_punct};
use crate::valid::{Suite, Test, is_source};

/// The user's block, with its checks rewritten.
pub fn methods(block: Block) -> TokenStream {
    // A trait's impl has been refused already; its tests would each be one more error.
    let members = block
        .members
        .into_iter()
        .filter(|_| block.item.trait_.is_none());
    let tokens = without(&RUNNER_ATTRIBUTES, members.flat_map(|member| member.tokens));
    let mut body = Group::new(Delimiter::Brace, checks::rewrite(tokens));
    body.set_span(block.braces);
    let head = without(&["serial"], block.head.into_iter());
    quote!(#[allow(non_snake_case, clippy::unused_self)] #(#head)* #body)
}

fn without(attributes: &[&str], tokens: impl Iterator<Item = TokenTree>) -> Vec<TokenTree> {
    let is_named = |token: &TokenTree| match token {
        TokenTree::Group(brackets) => brackets
            .stream()
            .into_iter()
            .next()
            .is_some_and(|name| attributes.contains(&name.to_string().as_str())),
        _ => false,
    };
    let mut kept = Vec::new();
    for token in tokens {
        if kept.last().is_some_and(|last| is_punct(last, '#')) && is_named(&token) {
            kept.pop();
        } else {
            kept.push(token);
        }
    }
    kept
}

/// The error, and an attribute for the block that follows it, whose tests nothing now calls.
pub fn refusal(error: syn::Error) -> TokenStream {
    let error = error.into_compile_error();
    quote!(#error #[allow(unused)])
}

pub fn registration(suite: &Suite) -> TokenStream {
    let Suite {
        ty,
        module,
        tests,
        serial,
        hooks,
    } = suite;
    let (mut records, mut calls, mut properties, mut wrappers) =
        (quote!(), quote!(), quote!(), quote!());
    let mut ids = (0..).map(Literal::usize_unsuffixed);
    for test in tests {
        let Test {
            name, cfgs, ignore, ..
        } = test;
        let mut rows = quote!();
        for ((number, row), id) in (1..).zip(&test.rows).zip(&mut ids) {
            let own = format_ident!("row_{number}");
            let (record, call) = (
                record(&id, test, &format!("{name}::{own}"), row),
                call(ty, test, quote!(#(#row),*)),
            );
            records.extend(quote!(#(#cfgs)* #record,));
            calls.extend(quote!(#(#cfgs)* #id => #call,));
            rows.extend(quote!(#[test] #ignore fn #own() { super::run(#id) }));
        }
        if !rows.is_empty() {
            wrappers.extend(quote!(#(#cfgs)* mod #name { #rows }));
            continue;
        }
        let (id, text) = (
            ids.next().expect("numbers do not run out"),
            name.to_string(),
        );
        let record = record(&id, test, &text, &[]);
        records.extend(quote!(#(#cfgs)* #record,));
        if test.parameters.is_empty() {
            let call = call(ty, test, quote!());
            calls.extend(quote!(#(#cfgs)* #id => #call,));
        } else {
            let (cases, call) = (
                test.cases
                    .as_ref()
                    .map_or(quote!(256), |count| quote!((#count) as u64)),
                drawn_call(ty, test),
            );
            properties.extend(quote!(#(#cfgs)* #id => ::runit::__private::property::<#ty>(journal, #text, #cases, &|suite, source| #call),));
        }
        // Editors put their run button on the method because the wrapper reuses its name token.
        wrappers.extend(quote!(#(#cfgs)* #[test] #ignore fn #name() { run(#id) }));
    }
    let hooks = hooks.map(|method| hook(ty, method));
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
                serial: #serial,
                hooks: [#(#hooks),*],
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

fn hook(ty: &Type, method: Option<&Method>) -> TokenStream {
    let Some(Method { signature, attrs }) = method else {
        return quote!(::core::option::Option::None);
    };
    let (name, cfgs) = (
        &signature.ident,
        attrs.iter().filter(|attr| attr.path().is_ident("cfg")),
    );
    let call = awaited(ty, quote!(<#ty>::#name()), signature.asyncness.is_some());
    quote!(::core::option::Option::Some(|| { #(#cfgs)* #call; }))
}

fn awaited(ty: &Type, call: TokenStream, is_async: bool) -> TokenStream {
    if is_async {
        quote!(<#ty as ::runit::TestSuite>::block_on(#call))
    } else {
        call
    }
}

fn label(parameter: &PatType) -> String {
    let pattern = parameter.pat.to_token_stream().to_string();
    pattern.trim_start_matches("mut ").to_owned()
}

/// Only what differs from a plain test is spelled out, which keeps a large suite quick to compile.
fn record(id: &Literal, test: &Test, name: &str, row: &[Expr]) -> TokenStream {
    let start = test.name.span().unwrap();
    let [line, column] = [start.line(), start.column()].map(Literal::usize_unsuffixed);
    let mut fields = quote!(id: #id, name: #name, line: #line, column: #column,);
    if test.ignore.is_some() {
        fields.extend(quote!(ignored: true,));
    }
    if let Some(nanoseconds) = test.timeout {
        fields.extend(quote!(timeout: ::core::option::Option::Some(::core::time::Duration::from_nanos(#nanoseconds)),));
    }
    if !row.is_empty() {
        let (names, values) = (
            test.parameters.iter().map(|parameter| label(parameter)),
            row.iter().map(source_text),
        );
        fields.extend(quote!(row: &[#([#names, #values]),*],));
    } else if !test.parameters.is_empty() {
        fields.extend(quote!(is_property: true,));
    }
    quote!(M { #fields ..M::PLAIN })
}

fn call(ty: &Type, test: &Test, arguments: TokenStream) -> TokenStream {
    let name = test.name;
    let call = match test.returns {
        None => quote!(suite.#name(#arguments)),
        Some(returned) => quote_spanned!(returned.span()=> suite.#name(#arguments)),
    };
    let (call, suite) = (awaited(ty, call, test.is_async), quote!(suite));
    match (&test.expected_panic, test.returns) {
        (Some(expected), _) => {
            quote_spanned!(name.span()=> ::runit::__private::check::<#ty>(::runit::__private::panics_with(#expected, || #call), #suite))
        }
        (None, Some(_)) => quote!(::runit::__private::returned(journal, #call)),
        (None, None) => call,
    }
}

fn drawn_call(ty: &Type, test: &Test) -> TokenStream {
    let (mut draws, mut arguments, source) = (quote!(), quote!(), quote!(source));
    for (at, parameter) in test.parameters.iter().enumerate() {
        if is_source(parameter) {
            arguments.extend(quote!(#source,));
        } else {
            let (value, label, drawn) =
                (format_ident!("value{at}"), label(parameter), &parameter.ty);
            draws.extend(quote!(let #value = #source.parameter::<#drawn>(#label);));
            arguments.extend(quote!(#value,));
        }
    }
    let call = call(ty, test, arguments);
    quote!({ #draws #call })
}
