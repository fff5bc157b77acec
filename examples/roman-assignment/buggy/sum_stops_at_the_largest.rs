//! hint: Not every sum has a numeral.

impl Numeral {
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::new(MAX.min(self.value() + other.value()))
    }
}
