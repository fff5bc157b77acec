//! Tests that end their process.

use std::hint::black_box;

stateless!(Crash);

struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("the second panic");
    }
}

fn descend(depth: u64) -> u64 {
    let frame = black_box([depth; 128]);
    if depth == 0 {
        0
    } else {
        descend(depth - 1) + frame[0]
    }
}

#[runit::suite]
impl Crash {
    fn test_exit_zero_exn(&self) {
        self.assert_true(1 + 1 == 3);
        std::process::exit(0);
    }

    fn test_abort_exn(&self) {
        std::process::abort();
    }

    fn test_overflow_exn(&self) {
        descend(u64::MAX);
    }

    fn test_recursion_past_a_default_thread_stack_pass(&self) {
        self.assert_true(descend(1800) > 0);
    }

    fn test_panic_while_panicking_exn(&self) {
        let _bomb = Bomb;
        panic!("the first panic");
    }

    fn test_huge_allocation_exn(&self) {
        black_box(vec![1_u8; 1 << 60]);
    }

    fn test_after_the_crashes_pass(&self) {
        self.assert_true(descend(0) == 0);
    }
}
