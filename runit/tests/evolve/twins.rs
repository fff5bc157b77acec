//! Compiles code twice, traced and plain, and compares what the two do.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::sync::Mutex;

use runit::evolve::Search;

/// Makes a test of items, among which is `pub fn run(a: u8, b: u8)`.
macro_rules! twins {
    ($name:ident: $($code:tt)*) => {
        #[test]
        #[allow(clippy::all, reason = "the code is awkward on purpose")]
        fn $name() {
            #[runit::trace]
            mod traced {
                #[allow(unused_imports)]
                use crate::twins::{Noisy, note};
                $($code)*
            }
            mod plain {
                #[allow(unused_imports)]
                use crate::twins::{Noisy, note};
                $($code)*
            }
            crate::twins::compare(traced::run, plain::run);
        }
    };
}

thread_local! {
    static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records that a value was computed.
pub fn note<T: Debug>(value: T) -> T {
    EVENTS.with_borrow_mut(|events| events.push(format!("{value:?}")));
    value
}

/// Records when it is made, compared and dropped.
pub struct Noisy(pub u8);

impl Noisy {
    pub fn new(value: u8) -> Noisy {
        Noisy(note(("new", value)).1)
    }

    pub fn get(&self) -> u8 {
        self.0
    }

    pub fn odd(&self) -> Option<u8> {
        (self.0 % 2 == 1).then_some(self.0)
    }
}

impl PartialEq for Noisy {
    fn eq(&self, other: &Noisy) -> bool {
        note(("eq", self.0, other.0));
        self.0 == other.0
    }
}

impl PartialOrd for Noisy {
    fn partial_cmp(&self, other: &Noisy) -> Option<Ordering> {
        note(("cmp", self.0, other.0));
        self.0.partial_cmp(&other.0)
    }
}

impl Drop for Noisy {
    fn drop(&mut self) {
        note(("drop", self.0));
    }
}

fn observe<T: Debug>(function: fn(u8, u8) -> T, a: u8, b: u8) -> Vec<String> {
    note(function(a, b));
    EVENTS.take()
}

/// Compares results and events on every small input, both outside a search and inside one.
pub fn compare<T: Debug, P: Debug>(traced: fn(u8, u8) -> T, plain: fn(u8, u8) -> P) {
    let all = |observe: &dyn Fn(u8, u8) -> Vec<String>| -> Vec<_> {
        (0..64)
            .map(|n| (n / 8, n % 8))
            .map(|(a, b)| (a, b, observe(a, b)))
            .collect()
    };
    let expected = all(&|a, b| observe(plain, a, b));
    let outside = all(&|a, b| observe(traced, a, b));
    let inside = Mutex::new(Vec::new());
    let search = Search {
        budget: 1,
        ..Search::default()
    };
    search.run(|_: bool| *inside.lock().unwrap() = all(&|a, b| observe(traced, a, b)));
    let inside = inside.into_inner().unwrap();
    for (place, expected) in expected.iter().enumerate() {
        assert_eq!(&outside[place], expected, "outside a search");
        assert_eq!(&inside[place], expected, "inside a search");
    }
}
