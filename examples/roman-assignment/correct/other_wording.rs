//! freedom: An error from from_roman may have any wording, so check only that it is an error.

pub fn from_roman(text: &str) -> Result<u32, String> {
    let mut rest = text;
    let mut n: u32 = 0;
    for &(value, symbol) in SYMBOLS {
        while let Some(after) = rest.strip_prefix(symbol) {
            rest = after;
            n = n.saturating_add(value);
        }
    }
    if to_roman(n).as_deref() == Some(text) {
        Ok(n)
    } else {
        Err("bad numeral".to_string())
    }
}
