//! The tests that `#[suite]` registered in this program.

use std::any::TypeId;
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
    /// Its suite's and its own position, which every copy of this program agrees on.
    pub key: [u32; 2],
    /// The same number for all tests of a suite that must run one after another, in one process.
    pub lane: Option<u32>,
}

struct Block {
    suite: &'static Suite,
    module: &'static str,
    lane: Option<u32>,
}

static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut suites: Vec<&Suite> = inventory::iter::<Suite>.into_iter().collect();
    suites.sort_by_key(|suite| (without_crate(suite.module), suite.module));
    let is_serial = |suite: &&&Suite| suite.serial || suite.hooks.iter().any(Option::is_some);
    let serial: Vec<_> = suites
        .iter()
        .filter(is_serial)
        .map(|suite| (suite.type_id)())
        .collect();
    let mut blocks = Vec::new();
    for twins in suites.chunk_by(|a, b| without_crate(a.module) == without_crate(b.module)) {
        blocks.extend(twins.iter().map(|&suite| {
            Block {
                suite,
                module: if twins.len() > 1 {
                    suite.module
                } else {
                    without_crate(suite.module)
                },
                lane: serial
                    .iter()
                    .position(|&id| id == (suite.type_id)())
                    .map(|at| at as u32),
            }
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
    for (
        at,
        &Block {
            suite,
            module,
            lane,
        },
    ) in (0..).zip(BLOCKS.iter())
    {
        let mut key = [at, 0];
        for method in suite.methods {
            tests.push(Test {
                suite,
                method,
                module,
                key,
                lane,
            });
            key[1] += 1;
        }
    }
    tests
}

impl Test {
    pub fn with_key(key: [u32; 2]) -> Test {
        let Block {
            suite,
            module,
            lane,
        } = BLOCKS[key[0] as usize];
        Test {
            suite,
            method: &suite.methods[key[1] as usize],
            module,
            key,
            lane,
        }
    }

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
        Some(Test::with_key([at as u32, method as u32]))
    }

    pub fn run(self, journal: &Journal) -> Tally {
        journal.tally(|| (self.suite.run)(self.method.id, journal))
    }

    pub fn run_hook(self, hook: Hook, journal: &Journal) -> Tally {
        journal.tally(|| {
            if let Some(mut function) = self.hook(hook) {
                journal.attempt(hook.phase(), &mut function);
            }
        })
    }

    /// It may be in any block of the test's suite.
    fn hook(self, hook: Hook) -> Option<fn()> {
        let lane = self.lane?;
        let mut blocks = BLOCKS.iter().filter(|block| block.lane == Some(lane));
        blocks.find_map(|block| block.suite.hooks[hook as usize])
    }

    pub fn has_hooks(self) -> bool {
        self.hook(Hook::Setup)
            .or(self.hook(Hook::Teardown))
            .is_some()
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
