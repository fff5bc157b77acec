//! hint: Does a Numeral keep every value that it accepts?

use std::fmt;

pub const MAX: u32 = 3999;

const SYMBOLS: &[(u32, &str)] = &[
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
];

pub fn to_roman(mut n: u32) -> Option<String> {
    if !(1..=MAX).contains(&n) {
        return None;
    }
    let mut text = String::new();
    for &(value, symbol) in SYMBOLS {
        while n >= value {
            text.push_str(symbol);
            n -= value;
        }
    }
    Some(text)
}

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
        Err(format!("{text:?} is not a Roman numeral"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeral {
    hundreds: u8,
    rest: u8,
}

impl Numeral {
    pub fn new(value: u32) -> Option<Self> {
        (1..=MAX).contains(&value).then_some(Self {
            hundreds: (value / 100 % 10) as u8,
            rest: (value % 100) as u8,
        })
    }

    pub fn value(self) -> u32 {
        u32::from(self.hundreds) * 100 + u32::from(self.rest)
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::new(self.value() + other.value())
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&to_roman(self.value()).unwrap_or_default())
    }
}
