//! The constants in a function's text, which the search tries as inputs.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::Lit;

/// Longer strings are messages.
const WORD_LIMIT: usize = 32;

/// Its numbers, as expressions, and its strings and characters.
pub fn of(tokens: TokenStream) -> (Vec<TokenStream>, Vec<String>) {
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    let mut sign = quote!();
    for token in tokens {
        match &token {
            TokenTree::Group(group) => {
                let inner = of(group.stream());
                numbers.extend(inner.0);
                words.extend(inner.1);
            }
            TokenTree::Literal(literal) => {
                let literal = Lit::new(literal.clone());
                words.extend(word(&literal).filter(|word| word.len() <= WORD_LIMIT));
                if let Some(whole) = whole(&literal) {
                    numbers.push(quote!(__trace::Number::Whole(#sign #whole)));
                } else if let Some(real) = real(&literal) {
                    numbers.push(quote!(__trace::Number::Real(#sign #real)));
                }
            }
            _ => {}
        }
        sign = if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '-') {
            quote!(-)
        } else {
            quote!()
        };
    }
    (numbers, words)
}

pub fn whole(literal: &Lit) -> Option<i128> {
    match literal {
        Lit::Int(number) => number.base10_parse().ok(),
        Lit::Byte(byte) => Some(byte.value().into()),
        Lit::Char(letter) => Some(letter.value() as i128),
        _ => None,
    }
}

fn real(literal: &Lit) -> Option<f64> {
    let Lit::Float(number) = literal else {
        return None;
    };
    number
        .base10_parse()
        .ok()
        .filter(|real: &f64| real.is_finite())
}

fn word(literal: &Lit) -> Option<String> {
    match literal {
        Lit::Str(text) => Some(text.value()),
        Lit::ByteStr(bytes) => Some(bytes.value().into_iter().map(char::from).collect()),
        Lit::Byte(byte) => Some(char::from(byte.value()).into()),
        Lit::Char(letter) => Some(letter.value().into()),
        _ => None,
    }
}
