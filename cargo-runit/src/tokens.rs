//! Code as words and as text.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Attribute;

/// Every identifier in some code.
pub fn words(tokens: TokenStream) -> BTreeSet<String> {
    let of = |token| match token {
        TokenTree::Ident(word) => BTreeSet::from([word.to_string()]),
        TokenTree::Group(group) => words(group.stream()),
        _ => BTreeSet::new(),
    };
    tokens.into_iter().flat_map(of).collect()
}

/// Without the spaces that tokens are printed with.
pub fn compact(code: &impl ToTokens) -> String {
    let pairs = [
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ::", "::"),
        (":: ", "::"),
        (" ,", ","),
        ("& ", "&"),
    ];
    pairs
        .iter()
        .fold(code.to_token_stream().to_string(), |text, (old, new)| {
            text.replace(old, new)
        })
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether one of these attributes makes its item a test, or a part of the tests.
pub fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let text = attribute
            .meta
            .to_token_stream()
            .to_string()
            .replace(' ', "");
        let name = attribute
            .path()
            .segments
            .last()
            .map(|last| last.ident.to_string());
        matches!(name.as_deref(), Some("test" | "suite" | "bench" | "rstest"))
            || text == "cfg(test)"
            || text.starts_with("cfg(all(test,")
    })
}
