//! The tests that `#[suite]` registered in this program.

use std::any::TypeId;
use std::fmt;
use std::sync::LazyLock;

use crate::journal::Journal;
use crate::outcome::Place;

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
}

/// Each block, sorted, with its module as test paths show it.
static SUITES: LazyLock<Vec<(&Suite, &str)>> = LazyLock::new(|| {
    let mut suites: Vec<&Suite> = inventory::iter::<Suite>.into_iter().collect();
    suites.sort_by_key(|suite| (without_crate(suite.module), suite.module));
    let twins = suites.chunk_by(|a, b| without_crate(a.module) == without_crate(b.module));
    let shown = |suite: &Suite, twins: usize| {
        if twins > 1 {
            suite.module
        } else {
            without_crate(suite.module)
        }
    };
    twins
        .flat_map(|twins| {
            twins
                .iter()
                .map(|&suite| (suite, shown(suite, twins.len())))
        })
        .collect()
});

/// A module's path as libtest writes it.
pub fn without_crate(module: &str) -> &str {
    module.split_once("::").map_or(module, |(_, path)| path)
}

/// Every test, by module and then in source order.
pub fn tests() -> Vec<Test> {
    let mut tests = Vec::new();
    for (at, &(suite, module)) in (0..).zip(SUITES.iter()) {
        let mut key = [at, 0];
        for method in suite.methods {
            tests.push(Test {
                suite,
                method,
                module,
                key,
            });
            key[1] += 1;
        }
    }
    tests
}

impl Test {
    pub fn with_key(key: [u32; 2]) -> Test {
        let (suite, module) = SUITES[key[0] as usize];
        Test {
            suite,
            method: &suite.methods[key[1] as usize],
            module,
            key,
        }
    }

    pub fn find(module: &str, id: u32) -> Option<Test> {
        let wanted = (without_crate(module), module);
        let at = SUITES
            .binary_search_by_key(&wanted, |(suite, _)| {
                (without_crate(suite.module), suite.module)
            })
            .ok()?;
        let method = SUITES[at]
            .0
            .methods
            .binary_search_by_key(&id, |method| method.id)
            .ok()?;
        Some(Test::with_key([at as u32, method as u32]))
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
