//! Code as words and as text.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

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
