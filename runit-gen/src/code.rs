//! Writes values as Rust expressions, for a generated suite.

use std::fmt::Debug;

use crate::Generate;

pub fn debug(value: &impl Debug) -> Option<String> {
    Some(format!("{value:?}"))
}

pub fn float(value: &impl Debug, ty: &str) -> Option<String> {
    Some(match debug(value)?.as_str() {
        "NaN" => format!("{ty}::NAN"),
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        finite => finite.to_owned(),
    })
}

pub fn string(text: &str) -> Option<String> {
    Some(format!("{text:?}.to_string()"))
}

pub fn around(
    open: &str,
    items: impl IntoIterator<Item = Option<String>>,
    close: &str,
) -> Option<String> {
    let items: Vec<_> = items.into_iter().collect::<Option<_>>()?;
    Some(format!("{open}{}{close}", items.join(", ")))
}

pub fn items<'a, T: Generate + 'a>(items: impl IntoIterator<Item = &'a T>) -> Option<String> {
    around(
        "FromIterator::from_iter([",
        items.into_iter().map(T::code),
        "])",
    )
}

pub fn entries<'a, K: Generate + 'a, V: Generate + 'a>(
    entries: impl IntoIterator<Item = (&'a K, &'a V)>,
) -> Option<String> {
    let pairs = entries
        .into_iter()
        .map(|(key, value)| around("(", [key.code(), value.code()], ")"));
    around("FromIterator::from_iter([", pairs, "])")
}
