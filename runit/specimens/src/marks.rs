//! Rows, expected panics, time limits of one test, messages and `async`.

use std::cell::Cell;
use std::task::Poll;
use std::time::Duration;

use runit::TestSuite;

stateless!(Marks);

#[runit::suite]
impl Marks {
    #[row("", 0)]
    #[row("né", 3)]
    fn test_length_pass(&self, text: &str, bytes: usize) {
        self.assert_true(text.len() == bytes);
    }

    #[row(vec![3, 1], 2 + 3)]
    fn test_sum_fail(&self, numbers: Vec<u8>, sum: u8) {
        self.assert_true(numbers.iter().sum::<u8>() == sum);
    }

    #[row(7)]
    fn test_row_that_exits_exn(&self, code: i32) {
        std::process::exit(code);
    }

    #[should_panic(expected = "out of bounds")]
    fn test_expected_panic_pass(&self) {
        Vec::<u8>::new().swap(0, 1);
    }

    #[should_panic = "out of bounds"]
    fn test_other_panic_fail(&self) {
        panic!("no memory");
    }

    #[should_panic]
    fn test_no_panic_fail(&self) {}

    #[timeout(0.2)]
    fn test_short_limit_exn(&self) {
        std::thread::sleep(Duration::from_secs(2));
    }

    fn test_message_fail(&self) {
        for side in 1..3 {
            self.assert_with(side * side == side, format_args!("a side of {side}"));
        }
    }

    fn test_failure_outranks_skip_fail(&self) {
        self.assert_true(false);
        runit::skip("too late");
    }

    async fn test_woken_by_a_thread_pass(&self) {
        self.assert_true(later(7).await == 7);
    }

    #[cases(3)]
    async fn test_awaited_property_fail(&self, number: u8) -> Result<(), String> {
        self.assert_true(later(number).await != number);
        Ok(())
    }
}

async fn later(value: u8) -> u8 {
    let mut asked = false;
    let poll = move |context: &mut std::task::Context| {
        if std::mem::replace(&mut asked, true) {
            return Poll::Ready(value);
        }
        let waker = context.waker().clone();
        std::thread::spawn(|| waker.wake());
        Poll::Pending
    };
    std::future::poll_fn(poll).await
}

thread_local!(static IN_RUNTIME: Cell<bool> = const { Cell::new(false) });

#[derive(Default)]
struct OwnRuntime;

impl TestSuite for OwnRuntime {
    fn block_on<T>(future: impl Future<Output = T>) -> T {
        IN_RUNTIME.set(true);
        Marks::block_on(future)
    }
}

#[runit::suite]
impl OwnRuntime {
    async fn test_is_used_pass(&self) {
        self.assert_true(IN_RUNTIME.get());
    }
}
