//! `TestSuite::run`. The suites stand inside the tests, where libtest does not find them.
#![allow(unnameable_test_items)]

use std::sync::{Barrier, Mutex};
use std::thread;

use runit::{TestSuite, Verdict};

#[test]
fn gives_each_test_a_fresh_suite_and_a_verdict_in_source_order() {
    static CALLS: Mutex<Vec<&str>> = Mutex::new(Vec::new());

    #[derive(Default)]
    struct Sample(u8);

    impl TestSuite for Sample {
        fn setup(&mut self) {
            CALLS.lock().unwrap().push("setup");
            self.0 += 4;
        }

        fn teardown(&mut self) {
            CALLS.lock().unwrap().push("teardown");
        }
    }

    #[runit::suite]
    impl Sample {
        fn test_z(&mut self) {
            self.0 += 1;
            self.assert_true(self.0 == 4);
            CALLS.lock().unwrap().push("went on");
        }

        fn test_y(&self) {
            panic!("on purpose");
        }
    }

    #[runit::suite(a_second_block)]
    impl Sample {
        fn testX(&self) {
            self.assert_true(self.0 == 4);
        }
    }

    let results = Sample::run();
    assert_eq!(
        format!("{results:?}"),
        r#"{"test_z": FAIL, "test_y": EXN, "testX": pass}"#
    );
    assert_eq!(
        (results["testX"], results.get("test_w")),
        (Verdict::Pass, None)
    );
    assert_eq!(
        CALLS.lock().unwrap().join(" "),
        "setup went on teardown setup teardown setup teardown"
    );
    assert!(results.to_string().contains("panicked: on purpose"));
}

#[test]
fn concurrent_runs_keep_their_own_threads_failures() {
    static BOTH: Barrier = Barrier::new(2);

    #[derive(Default)]
    struct Empty;

    impl TestSuite for Empty {}

    #[runit::suite]
    impl Empty {
        fn test_fails_in_one_run(&self) {
            let passes = BOTH.wait().is_leader();
            thread::scope(|scope| {
                scope.spawn(|| self.assert_true(passes));
            });
            BOTH.wait();
        }
    }

    let runs = [thread::spawn(Empty::run), thread::spawn(Empty::run)];
    let mut verdicts = runs.map(|run| run.join().unwrap()["test_fails_in_one_run"]);
    verdicts.sort();
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Fail]);
}

#[derive(Default)]
struct Unmarked;

impl TestSuite for Unmarked {}

#[test]
#[should_panic(expected = "no runit test is running")]
fn a_false_check_outside_any_test_is_not_lost() {
    Unmarked.assert_true(false);
}

#[test]
#[should_panic(expected = "put `#[runit::suite]`")]
fn a_suite_without_tests_is_not_a_success() {
    Unmarked::run();
}

static STEPS: std::sync::Mutex<Vec<&str>> = std::sync::Mutex::new(Vec::new());

#[derive(Default)]
struct Shared;

impl TestSuite for Shared {}

#[runit::suite]
impl Shared {
    fn setup_suite() {
        STEPS.lock().unwrap().push("open");
    }

    fn teardown_suite() {
        STEPS.lock().unwrap().push("close");
    }

    #[row("first")]
    #[row("second")]
    fn test_step(&self, step: &'static str) {
        STEPS.lock().unwrap().push(step);
    }

    fn test_elsewhere(&self) {
        runit::skip("not here");
    }
}

#[test]
fn run_opens_a_suite_once_and_leaves_out_a_skipped_test() {
    let results = format!("{:?}", Shared::run());
    assert_eq!(
        results,
        r#"{"test_step::row_1": pass, "test_step::row_2": pass}"#
    );
    assert_eq!(*STEPS.lock().unwrap(), ["open", "first", "second", "close"]);
}

/// Its wrappers would fail, so it is declared where libtest does not look for them.
#[test]
fn run_reports_each_phase_and_leaves_out_ignored_tests() {
    #[derive(Default)]
    struct Fragile(bool);

    impl TestSuite for Fragile {}

    impl Drop for Fragile {
        fn drop(&mut self) {
            assert!(!self.0, "it breaks");
        }
    }

    #[runit::suite]
    impl Fragile {
        fn teardown_suite() {
            Fragile::default().assert_true(false);
        }

        fn test_drop(&mut self) {
            self.0 = true;
        }

        #[ignore]
        fn test_ignored(&self) {}

        #[expect(clippy::unused_unit)]
        fn test_unit(&self) -> () {}

        fn test_last(&self) {}
    }

    let results = Fragile::run();
    assert_eq!(
        format!("{results:?}"),
        r#"{"test_drop": EXN, "test_unit": pass, "test_last": FAIL}"#
    );
    assert!(results.to_string().contains("panicked in drop: it breaks"));
    assert_eq!((results.len(), results.is_empty()), (3, false));
    assert_eq!(results, Fragile::run());
    assert_ne!(results, Idle::run());
    assert!(Idle::run().is_empty());
}

#[derive(Default)]
struct Idle;

impl TestSuite for Idle {}

#[runit::suite]
impl Idle {
    #[ignore]
    fn test_later(&self) {}
}

#[test]
fn a_panic_that_is_not_text_has_no_expected_message() {
    #[derive(Default)]
    struct Sample;
    impl TestSuite for Sample {}

    #[runit::suite]
    impl Sample {
        #[should_panic]
        fn test_any(&self) {
            std::panic::panic_any(5);
        }

        #[should_panic(expected = "value")]
        fn test_worded(&self) {
            std::panic::panic_any(5);
        }
    }

    let results = Sample::run();
    assert_eq!(results["test_any"], Verdict::Pass);
    assert_eq!(results["test_worded"], Verdict::Fail);
}
