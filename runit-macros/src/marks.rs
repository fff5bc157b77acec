//! Reads the attributes that speak to the runner, and refuses each misuse with the fix.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Lit, LitStr, Meta, Result, ReturnType, Token};

use crate::parse::Method;

/// rustc refuses these on a method, so they are taken off.
pub const RUNNER_ATTRIBUTES: [&str; 6] =
    ["test", "cases", "ignore", "should_panic", "row", "timeout"];

/// The arguments of each `#[row]`.
pub fn rows(method: &Method, parameters: usize) -> Result<Vec<Vec<Expr>>> {
    let row = |attr: &syn::Attribute| {
        let values = attr.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
        match values.len() {
            count if count == parameters && count > 0 => Ok(values.into_iter().collect()),
            count => Err(Error::new_spanned(
                attr,
                format!(
                    "give a row one value for each parameter: it has {count}, and the test takes {parameters}"
                ),
            )),
        }
    };
    method
        .attrs
        .iter()
        .filter(|attr| attr.path().is_ident("row"))
        .map(row)
        .collect()
}

pub fn cases(method: &Method, is_property: bool) -> Result<Option<Expr>> {
    let cases = method.attribute("cases").map(|attr| {
        let fix = "give a test with parameters its number of cases, as in `#[cases(1000)]`";
        let is_none = |count: &Expr| count.to_token_stream().to_string() == "0";
        let count = attr
            .parse_args()
            .ok()
            .filter(|count| is_property && !is_none(count));
        count.ok_or_else(|| Error::new_spanned(attr, fix))
    });
    cases.transpose()
}

/// In nanoseconds.
pub fn timeout(method: &Method) -> Result<Option<u64>> {
    let timeout = method.attribute("timeout").map(|attr| {
        let seconds = match attr.parse_args() {
            Ok(Lit::Int(number)) if number.suffix().is_empty() => number.base10_parse::<f64>().ok(),
            Ok(Lit::Float(number)) if number.suffix().is_empty() => number.base10_parse().ok(),
            _ => None,
        };
        let fix =
            "give a number of seconds, as in `#[timeout(30)]` or `#[timeout(0.5)]`; 0 is no limit";
        let seconds = seconds.filter(|seconds| (0.0..1e9).contains(seconds));
        seconds
            .map(|seconds| (seconds * 1e9).round() as u64)
            .ok_or_else(|| Error::new_spanned(attr, fix))
    });
    timeout.transpose()
}

/// The text that the panic must have in it, which may be empty.
pub fn should_panic(method: &Method) -> Result<Option<String>> {
    let Some(attr) = method.attribute("should_panic") else {
        return Ok(None);
    };
    if let ReturnType::Type(_, ty) = &method.signature.output {
        return Err(Error::new_spanned(
            ty,
            "a `#[should_panic]` test returns nothing",
        ));
    }
    let text = |value: &Expr| {
        syn::parse2::<LitStr>(value.to_token_stream())
            .ok()
            .map(|text| text.value())
    };
    let expected = match &attr.meta {
        Meta::Path(_) => Some(String::new()),
        Meta::NameValue(pair) => text(&pair.value),
        Meta::List(_) => attr.parse_args().ok().and_then(|pair: syn::MetaNameValue| {
            text(&pair.value).filter(|_| pair.path.is_ident("expected"))
        }),
    };
    let fix = r#"write `#[should_panic]` or `#[should_panic(expected = "part of the message")]`"#;
    expected
        .map(Some)
        .ok_or_else(|| Error::new_spanned(attr, fix))
}
