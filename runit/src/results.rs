//! The map from method name to verdict that `TestSuite::run` returns.

use std::any::{TypeId, type_name};
use std::collections::HashMap;
use std::fmt;
use std::ops::Index;

use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Test};
use crate::{in_process, report};

/// The verdict of each test in a suite, by method name: `results["test_add"]`.
///
/// `{:?}` prints the map. `{}` prints what went wrong in each test that did not pass.
#[derive(Clone)]
pub struct Results {
    outcomes: Vec<(Test, Outcome)>,
    verdicts: HashMap<&'static str, Verdict>,
}

impl Results {
    #[track_caller]
    pub(crate) fn of<S: 'static>() -> Self {
        let mut tests = registry::tests();
        tests.retain(|test| (test.suite.type_id)() == TypeId::of::<S>());
        let name = type_name::<S>();
        assert!(
            !tests.is_empty(),
            "`{name}` has no tests: put `#[runit::suite]` on their `impl` block"
        );
        tests.retain(|test| !test.method.ignored);
        tests.sort_by_key(|test| (test.suite.file, test.method.line));
        let outcomes: Vec<_> = tests
            .iter()
            .copied()
            .zip(in_process::run(&tests))
            .filter(|(_, outcome)| outcome.skip().is_none())
            .collect();
        let verdicts = outcomes
            .iter()
            .map(|(test, outcome)| (test.method.name, outcome.verdict()));
        Results {
            verdicts: verdicts.collect(),
            outcomes,
        }
    }

    /// The verdict of the method with this name, if it ran.
    pub fn get(&self, name: &str) -> Option<&Verdict> {
        self.verdicts.get(name)
    }

    /// Each method's name and verdict, in source order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Verdict)> {
        self.outcomes
            .iter()
            .map(|(test, outcome)| (test.method.name, outcome.verdict()))
    }

    /// How many tests ran.
    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// Whether every test was ignored or skipped.
    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }
}

impl Index<&str> for Results {
    type Output = Verdict;

    #[track_caller]
    fn index(&self, name: &str) -> &Verdict {
        let Some(verdict) = self.get(name) else {
            panic!("no test named `{name}` ran; the results are {self:?}");
        };
        verdict
    }
}

impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        self.verdicts == other.verdicts
    }
}

impl Eq for Results {}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pages = report::Pages::plain();
        self.outcomes
            .iter()
            .try_for_each(|(test, outcome)| f.write_str(&pages.page(*test, outcome)))
    }
}
