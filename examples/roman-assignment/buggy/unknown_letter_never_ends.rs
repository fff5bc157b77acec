//! hint: Give from_roman text of other kinds.

pub fn from_roman(text: &str) -> Result<u32, String> {
    let mut rest = text;
    let mut n: u32 = 0;
    while !rest.is_empty() {
        if let Some((value, symbol)) = SYMBOLS.iter().find(|(_, symbol)| rest.starts_with(symbol)) {
            rest = &rest[symbol.len()..];
            n = n.saturating_add(*value);
        }
    }
    if to_roman(n).as_deref() == Some(text) {
        Ok(n)
    } else {
        Err(format!("{text:?} is not a Roman numeral"))
    }
}
