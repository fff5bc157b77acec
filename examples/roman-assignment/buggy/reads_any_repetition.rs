//! hint: Which texts should from_roman turn down?

pub fn from_roman(text: &str) -> Result<u32, String> {
    let mut rest = text;
    let mut n: u32 = 0;
    for &(value, symbol) in SYMBOLS {
        while let Some(after) = rest.strip_prefix(symbol) {
            rest = after;
            n = n.saturating_add(value);
        }
    }
    if rest.is_empty() && (1..=MAX).contains(&n) {
        Ok(n)
    } else {
        Err(format!("{text:?} is not a Roman numeral"))
    }
}
