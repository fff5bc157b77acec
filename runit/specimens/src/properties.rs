//! Tests with parameters.

use std::collections::VecDeque;

use runit::{Generate, Source, TestSuite, assume};

#[derive(Default)]
struct Property {
    uses: u32,
}

impl TestSuite for Property {
    fn setup(&mut self) {
        self.uses += 1;
    }
}

#[derive(Debug, Generate)]
enum Call {
    Push(u8),
    Pop,
}

fn descend(depth: u32) -> u32 {
    std::hint::black_box(if depth == 7 { descend(depth) + 1 } else { 0 })
}

#[runit::suite]
impl Property {
    #[cases(20)]
    fn test_each_case_has_a_fresh_suite_pass(&mut self, _: ()) {
        self.uses += 1;
        self.assert_true(self.uses == 2);
    }

    fn test_parameters_and_draws_fail(&self, mut xs: Vec<i32>, source: &mut Source, on: bool) {
        let extra = source.range(5..100);
        xs.push(extra);
        self.assert_true(!on || xs.is_sorted());
    }

    fn test_panics_exn(&self, xs: Vec<u8>) -> Result<(), String> {
        assume(xs.len() > 1);
        self.assert_true(xs[0] / xs[1].abs_diff(3) <= xs[0]);
        Ok(())
    }

    fn test_keeps_to_one_failure_fail(&self, source: &mut Source) {
        let number = source.range(0..1_u64 << 40);
        self.assert_true(number < 1000);
        assert!(number != 512, "only shrinking comes here");
    }

    fn test_calls_against_a_model_fail(&self, source: &mut Source) {
        let (mut stack, mut model) = (Vec::new(), VecDeque::new());
        source.repeat(..30, |source| match source.any() {
            Call::Push(item) => {
                stack.push(item);
                model.push_back(item);
            }
            Call::Pop => self.assert_true(stack.pop() == model.pop_front()),
        });
    }

    fn test_discards_too_much_fail(&self, number: u64) {
        self.assert_panics(|| assume(number == 123_456_789));
    }

    fn test_empty_range_exn(&self, source: &mut Source) {
        let length = source.range(0..3);
        source.range(0..length);
    }

    fn test_negative_size_exn(&self, source: &mut Source) {
        let length = source.range(-1..=-1) as usize;
        source.vec(length..=length, Source::any::<bool>);
    }

    fn test_overflow_exn(&self, source: &mut Source) {
        descend(source.range(0..8));
    }

    fn test_hangs_exn(&self, flags: (bool, bool)) {
        if flags == (true, false) {
            crate::hang();
        }
    }
}

stateless!(Seeded);

#[runit::suite]
impl Seeded {
    #[ignore = "for the test of seeds"]
    fn test_prints_its_cases_fail(&self, number: u64) {
        println!("case {number}");
        self.assert_true(number % 16 != 9);
    }
}
