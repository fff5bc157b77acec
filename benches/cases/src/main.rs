//! Reverses a `Vec<i32>` of mean length 50 twice, under the engine that is named, and prints the
//! nanoseconds a case.

use std::hint::black_box;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use proptest::test_runner::{Config, TestRunner};
use runit::{Source, TestSuite, Verdict};

const CASES: u32 = if cfg!(debug_assertions) {
    20_000
} else {
    500_000
};
static ITEMS: AtomicU32 = AtomicU32::new(0);

fn holds(list: Vec<i32>) -> bool {
    ITEMS.store(ITEMS.load(Relaxed) + list.len() as u32, Relaxed);
    let mut copy = list.clone();
    copy.reverse();
    black_box(&mut copy).reverse();
    copy == list
}

#[derive(Default)]
struct Reverse;

impl TestSuite for Reverse {}

#[runit::suite]
impl Reverse {
    #[cases(CASES)]
    fn test_twice(&self, source: &mut Source) {
        self.assert_true(holds(source.vec(0..=100, Source::any)));
    }
}

fn main() {
    let start = Instant::now();
    match std::env::args().nth(1).as_deref() {
        Some("runit") => assert_eq!(Reverse::run()["test_twice"], Verdict::Pass),
        Some("proptest") => {
            let lists = proptest::collection::vec(proptest::num::i32::ANY, 0..=100);
            let test = |list| {
                proptest::prop_assert!(holds(list));
                Ok(())
            };
            let config = Config {
                failure_persistence: None,
                ..Config::with_cases(CASES)
            };
            TestRunner::new(config).run(&lists, test).expect("it holds");
        }
        Some("quickcheck") => {
            let mut engine = quickcheck::QuickCheck::new()
                .tests(CASES.into())
                .max_tests(CASES.into());
            engine.quickcheck(holds as fn(Vec<i32>) -> bool);
        }
        _ => panic!("name runit, proptest or quickcheck"),
    }
    let time = start.elapsed() / CASES;
    assert!(
        (48..=52).contains(&(ITEMS.load(Relaxed) / CASES)),
        "the mean length is 50"
    );
    println!("{}", time.as_nanos());
}
