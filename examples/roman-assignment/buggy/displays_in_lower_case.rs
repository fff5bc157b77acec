//! hint: A Numeral can be printed.

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&to_roman(self.value()).unwrap_or_default().to_lowercase())
    }
}
