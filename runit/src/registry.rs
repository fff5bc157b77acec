//! The tests that `#[suite]` registered in this program.

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use crate::journal::Journal;
use crate::outcome::{Phase, Place, Tally};

/// One `#[suite]` block.
pub struct Suite {
    /// The path of its tests' module, starting with the crate.
    pub module: &'static str,
    /// Its type, as written.
    pub name: &'static str,
    /// The source file.
    pub file: &'static str,
    /// Tells which blocks belong to one type.
    pub type_id: fn() -> TypeId,
    /// In source order.
    pub methods: &'static [Method],
    /// Whether it is marked `#[serial]`.
    pub serial: bool,
    /// Its `setup_suite` and its `teardown_suite`.
    pub hooks: [Option<fn()>; 2],
    /// Takes the method with this id through its lifecycle.
    pub run: fn(u32, &Journal),
}

inventory::collect!(Suite);

/// One test method.
pub struct Method {
    /// Its position in the block, counting methods that `#[cfg]` removed.
    pub id: u32,
    /// Its name.
    pub name: &'static str,
    /// The line of its name.
    pub line: u32,
    /// The column of its name.
    pub column: u32,
    /// Whether it is marked `#[ignore]`.
    pub ignored: bool,
    /// Whether it takes generated inputs.
    pub is_property: bool,
    /// Its own limit. Zero is none.
    pub timeout: Option<Duration>,
    /// For a row of a table, each parameter and its value, as they were written.
    pub row: &'static [[&'static str; 2]],
}

impl Method {
    /// What a method with no attributes and no parameters has.
    pub const PLAIN: Method = Method {
        id: 0,
        name: "",
        line: 0,
        column: 0,
        ignored: false,
        is_property: false,
        timeout: None,
        row: &[],
    };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    Setup,
    Teardown,
}

impl Hook {
    pub fn phase(self) -> Phase {
        [Phase::SetupSuite, Phase::TeardownSuite][self as usize]
    }
}

/// A test. It displays as its path, such as `edge_test::test_loop`.
#[derive(Clone, Copy)]
pub struct Test {
    pub suite: &'static Suite,
    pub method: &'static Method,
    /// The module as test paths show it.
    pub module: &'static str,
    pub key: Key,
    /// The same number for all tests of a suite that must run one after another, in one process.
    pub lane: Option<u32>,
}

/// A suite's position as it was registered, and a method's in it. Every copy of this program agrees on it.
pub type Key = [u32; 2];

struct Block {
    suite: &'static Suite,
    number: u32,
    module: &'static str,
    lane: Option<u32>,
}

/// All that a worker needs, which spares each one the sorting.
static SUITES: LazyLock<Vec<&Suite>> =
    LazyLock::new(|| inventory::iter::<Suite>.into_iter().collect());

static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let named = (0..)
        .zip(&*SUITES)
        .map(|(number, &suite)| (without_crate(suite.module), suite, number));
    let mut suites = Vec::from_iter(named);
    suites.sort_by_key(|&(module, suite, _)| (module, suite.module));
    let mut lanes = HashMap::new();
    for (lane, (_, suite, _)) in (0..).zip(&suites) {
        if suite.serial || suite.hooks.iter().any(Option::is_some) {
            lanes.entry((suite.type_id)()).or_insert(lane);
        }
    }
    let mut blocks = Vec::new();
    for twins in suites.chunk_by(|a, b| a.0 == b.0) {
        blocks.extend(twins.iter().map(|&(module, suite, number)| Block {
            suite,
            number,
            module: if twins.len() > 1 {
                suite.module
            } else {
                module
            },
            lane: lanes.get(&(suite.type_id)()).copied(),
        }));
    }
    blocks
});

/// A module's path as libtest writes it.
pub fn without_crate(module: &str) -> &str {
    module.split_once("::").map_or(module, |(_, path)| path)
}

/// Every test, by module and then in source order.
pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for block in BLOCKS.iter() {
        for at in 0..block.suite.methods.len() {
            tests.push(block.test(at));
        }
    }
    tests
}

pub fn method([suite, method]: Key) -> (&'static Suite, &'static Method) {
    let suite = SUITES[suite as usize];
    (suite, &suite.methods[method as usize])
}

impl Block {
    #[inline(always)]
    fn test(&self, at: usize) -> Test {
        let Block {
            suite,
            number,
            module,
            lane,
        } = *self;
        Test {
            suite,
            method: &suite.methods[at],
            module,
            key: [number, at as u32],
            lane,
        }
    }
}

impl Suite {
    pub(crate) fn run_test(&self, method: &Method, journal: &Journal) -> Tally {
        journal.tally(|| (self.run)(method.id, journal))
    }

    pub(crate) fn run_hook(&self, hook: Hook, journal: &Journal) -> Tally {
        journal.tally(|| {
            if let Some(mut function) = self.hook(hook) {
                journal.attempt(hook.phase(), &mut function);
            }
        })
    }

    /// It may be in any block of the same type.
    fn hook(&self, hook: Hook) -> Option<fn()> {
        static HOOKED: LazyLock<Vec<&Suite>> = LazyLock::new(|| {
            SUITES
                .iter()
                .copied()
                .filter(|suite| suite.hooks.iter().any(Option::is_some))
                .collect()
        });
        let mut own = HOOKED
            .iter()
            .filter(|other| (other.type_id)() == (self.type_id)());
        own.find_map(|suite| suite.hooks[hook as usize])
    }
}

impl Test {
    pub fn find(module: &str, id: u32) -> Option<Test> {
        let wanted = (without_crate(module), module);
        let at = BLOCKS
            .binary_search_by_key(&wanted, |Block { suite, .. }| {
                (without_crate(suite.module), suite.module)
            })
            .ok()?;
        let method = BLOCKS[at]
            .suite
            .methods
            .binary_search_by_key(&id, |method| method.id)
            .ok()?;
        Some(BLOCKS[at].test(method))
    }

    pub fn has_hooks(self) -> bool {
        self.lane.is_some()
            && [Hook::Setup, Hook::Teardown]
                .iter()
                .any(|&hook| self.suite.hook(hook).is_some())
    }

    pub fn place(self) -> Place {
        Place {
            file: self.suite.file.to_owned(),
            line: self.method.line,
            column: self.method.column,
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}::{}", self.module, self.method.name)
    }
}
