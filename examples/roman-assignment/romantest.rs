//! The staff's tests. None depends on the wording of an error.

use roman::{from_roman, to_roman, Numeral};
use runit::TestSuite;

#[derive(Default)]
struct RomanTest;

impl TestSuite for RomanTest {}

#[runit::suite]
impl RomanTest {
    fn test_symbols_add_up(&self) {
        self.assert_true(to_roman(1666).as_deref() == Some("MDCLXVI"));
        self.assert_true(to_roman(3003).as_deref() == Some("MMMIII"));
    }

    fn test_pairs_subtract(&self) {
        self.assert_true(to_roman(444).as_deref() == Some("CDXLIV"));
        self.assert_true(to_roman(999).as_deref() == Some("CMXCIX"));
    }

    fn test_numbers_out_of_range_have_no_spelling(&self) {
        self.assert_true(to_roman(0).is_none() && to_roman(4000).is_none());
    }

    fn test_every_spelling_reads_back(&self) {
        for n in 1..=3999 {
            self.assert_true(from_roman(&to_roman(n).unwrap()) == Ok(n));
        }
    }

    fn test_irregular_spellings_are_errors(&self) {
        for text in ["", "IIII", "VV", "IC", "MMMM"] {
            self.assert_true(from_roman(text).is_err());
        }
    }

    fn test_other_letters_are_errors(&self) {
        self.assert_true(from_roman("XQ").is_err() && from_roman("x").is_err());
    }

    fn test_numeral_keeps_its_value(&self) {
        for n in [1, 256, 3999] {
            self.assert_true(Numeral::new(n).map(Numeral::value) == Some(n));
        }
    }

    fn test_numeral_stays_in_range(&self) {
        self.assert_true(Numeral::new(0).is_none() && Numeral::new(4000).is_none());
    }

    fn test_numeral_displays_its_spelling(&self) {
        self.assert_true(Numeral::new(14).unwrap().to_string() == "XIV");
    }

    fn test_sum_stays_in_range(&self) {
        let [one, most] = [1, 3999].map(|n| Numeral::new(n).unwrap());
        self.assert_true(one.checked_add(one) == Numeral::new(2));
        self.assert_true(most.checked_add(one).is_none());
    }
}
