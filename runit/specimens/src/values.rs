//! Failed checks of each shape.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use runit::TestSuite;

#[derive(Default)]
struct Value {
    names: Vec<&'static str>,
}

impl TestSuite for Value {
    fn setup(&mut self) {
        self.names = vec!["A", "C"];
        self.assert_true(self.names.len() == 2);
    }
}

#[derive(PartialEq)]
struct Secret(u8);

#[derive(Debug, Default)]
struct Ring(OnceCell<Rc<Ring>>);

#[runit::suite]
impl Value {
    fn test_comparisons_fail(&self) {
        self.assert_true(self.names == ["A", "B", "C"]);
        self.assert_true(self.names.len() > 2);
        self.assert_true(!(self.names[0] == "A"));
        self.assert_true(Secret(1) == Secret(2));
    }

    fn test_connectives_fail(&self) {
        let (low, high) = (3, 2);
        self.assert_true(low > 0 && low <= high && high < 9);
        self.assert_true(low == 1 || self.names.is_empty());
        self.assert_true(!(low == 3 && high == 2));
        self.assert_true(low == 1 || high == 2);
    }

    fn test_receivers_fail(&self) {
        let wanted = "B";
        self.assert_true("x".parse::<u8>().is_ok());
        self.assert_true(self.names.contains(&wanted));
        self.assert_true(!wanted.starts_with('B'));
    }

    fn test_long_values_fail(&self) {
        let numbers: Vec<u32> = (0..100_000).collect();
        let mut changed = numbers.clone();
        changed[90_000] = 7;
        self.assert_true(numbers == changed);
        self.assert_true("line\n".repeat(40) == "line\n".repeat(30) + "lime");
        self.assert_true(
            (0..50).collect::<BTreeSet<u8>>()
                == (0..52)
                    .filter(|&number| number != 40)
                    .collect::<BTreeSet<u8>>(),
        );
    }

    fn test_loop_fail(&self) {
        for number in 0..1000 {
            self.assert_true(number % 100 < 90);
        }
    }

    fn test_helper_fail(&self) {
        self.has_length(5);
    }

    fn test_cyclic_value_fail(&self) {
        let ring = Rc::new(Ring::default());
        ring.0.get_or_init(|| ring.clone());
        self.assert_true(ring.0.get().is_none());
    }

    fn test_in_expressions_fail(&self) {
        [1].iter().for_each(|one| self.assert_true(*one == 2));
        [3].iter().for_each(|three| self.assert_true(*three == 4));
    }

    #[track_caller]
    fn has_length(&self, length: usize) {
        self.assert_true(self.names.len() == length);
    }
}
