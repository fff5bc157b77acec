//! Showing operands changes neither what compiles nor what is evaluated, nor how often.
#![allow(
    unpredictable_function_pointer_comparisons,
    unreachable_code,
    clippy::all
)]

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;

use runit::{TestSuite, Verdict};

#[derive(Default)]
struct Operands {
    count: u32,
    stack: Vec<u32>,
    trace: RefCell<String>,
}

impl TestSuite for Operands {}

#[derive(PartialEq, PartialOrd)]
struct Opaque(u8);

impl Opaque {
    fn is_ok(self) -> bool {
        self.0 > 0
    }

    fn contains(&mut self, other: &u8) -> bool {
        self.0 += other;
        true
    }
}

#[derive(PartialEq)]
struct Watched<'a>(&'a Cell<u32>);

impl fmt::Debug for Watched<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.set(self.0.get() + 1);
        panic!("a broken Debug")
    }
}

fn double(number: u8) -> u8 {
    number * 2
}

#[runit::suite]
impl Operands {
    fn test_argument_may_change_the_suite(&mut self) {
        self.stack.push(1);
        self.assert_true(self.stack.pop().is_some());
        self.assert_panics(|| self.stack.remove(0));
        self.assert_true(self.stack.pop() == None);
    }

    fn test_left_number_is_read_before_the_right_side_runs(&mut self) {
        self.assert_true(self.count < self.bump());
        let mut local = 1;
        self.assert_true(local == std::mem::replace(&mut local, 5));
    }

    fn test_types_need_not_be_debug(&self) {
        self.assert_true(Opaque(1) < Opaque(2) && Some(Opaque(1)) != None);
        self.same(&Opaque(1), &Opaque(1));
    }

    fn test_types_may_be_settled_later(&self) {
        let mut list = Vec::new();
        let mut map = HashMap::new();
        let mut last = None;
        self.assert_true(list.is_empty() && !map.contains_key(&1) && last == None);
        list.push(Opaque(1));
        map.insert(1_u64, Opaque(2));
        last = Some(Opaque(3));
        self.assert_true(last.is_some());
    }

    fn test_right_side_is_inferred_from_the_left(&self) {
        let empty: Vec<u8> = Vec::new();
        self.assert_true(empty == vec![]);
        self.assert_true(0_u8 == Default::default() && 7_u64 == "7".parse().unwrap());
        self.assert_true(1 << 40 == 1_u64 << 40 && 200 > 100_u8);
    }

    fn test_right_side_is_coerced(&self) {
        let (text, numbers, number) = (String::from("a"), [1, 2], 3);
        self.assert_true(Some("a") == Some(&text));
        self.assert_true(numbers.get(..2) == Some(&[1, 2]));
        let (function, pointer): (fn(u8) -> u8, *const i32) = (double, &number);
        self.assert_true(function == double);
        self.assert_true(pointer == &number && pointer != std::ptr::null_mut());
        self.assert_true(number == 3 || number == todo!());
    }

    fn test_operands_are_not_moved(&self) {
        let (a, b) = (String::from("x"), String::from("x"));
        self.assert_true(a == b && *a == *b && a[..] == b[..] && a.clone() + "y" > b);
        self.assert_true(a.into_bytes() == b.into_bytes());
    }

    fn test_receivers_may_be_moved_or_changed(&self) {
        let mut opaque = Opaque(0);
        self.assert_true(opaque.contains(&1) && Opaque(0).contains(&1));
        self.assert_true(opaque.is_ok() && Opaque(1).is_ok());
        self.assert_true(Some(String::new()).is_some_and(|text| text.is_empty()));
    }

    fn test_each_part_runs_once_and_in_order(&self) {
        self.assert_true(self.step('a', 1) < self.step('b', 2) || self.step('x', 0) == 0);
        self.assert_true(!(self.step('c', 1) == 0 && self.step('x', 0) == 0));
        self.assert_true(Some(self.step('d', 0)).is_none() || !(self.step('e', 1) > 1));
        assert_eq!(*self.trace.borrow(), "abcde");
    }

    fn test_temporaries_end_with_their_side(&self) {
        self.assert_true(self.trace.borrow().is_empty() && self.trace.borrow_mut().pop() == None);
        self.assert_true(self.trace.borrow().len() == 1 || self.trace.borrow_mut().is_empty());
        self.assert_true(String::from("a").as_str() == String::from("a").as_str());
    }

    fn test_debug_cannot_spoil_a_passing_check(&self) {
        let calls = Cell::new(0);
        self.assert_true(Watched(&calls) == Watched(&calls) && Some(Watched(&calls)).is_some());
        assert_eq!(calls.get(), 0);
        self.assert_true(Watched(&calls) != Watched(&calls) || true);
    }

    fn test_any_boolean_expression_is_a_condition(&self) {
        let no = &false;
        self.assert_true(!no);
        self.assert_true(!!!no && (true & !false));
        self.assert_true(matches!(Some(1), Some(1 | 2)));
        self.assert_true(if *no {
            false
        } else {
            Vec::<u8>::new().len() < 1
        });
        self.assert_true(
            match 1 {
                1 => true,
                _ => return,
            } == true,
        );
        self.assert_true((1..3).contains(&2) && (1 as usize) < 2 && -1.5 < 0.0);
    }

    fn bump(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn step(&self, name: char, value: u8) -> u8 {
        self.trace.borrow_mut().push(name);
        value
    }

    fn same<T: PartialEq + ?Sized>(&self, left: &T, right: &T) {
        self.assert_true(*left == *right);
    }
}

#[test]
fn every_shape_compiles_and_passes() {
    let results = Operands::run();
    assert_eq!(results.len(), 12);
    assert!(
        results.iter().all(|(_, verdict)| verdict == Verdict::Pass),
        "{results}"
    );
}
