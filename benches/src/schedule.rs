//! How well a few slow tests are shared among the cores.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::framework::{Framework, Test};
use crate::measure::medians;
use crate::table::Table;
use crate::test_binary::TestBinary;

const SLEEP: Duration = Duration::from_millis(200);
const SLOW: usize = 5;

/// Where the slow tests stand. Adjacent ones defeat batching; even gaps defeat dealing in turn.
const LAYOUTS: [(&str, [usize; SLOW]); 2] = [
    ("adjacent", [120, 121, 122, 123, 124]),
    ("spread", [20, 60, 100, 140, 180]),
];

pub fn run() -> Result<()> {
    let cores = thread::available_parallelism()?.get();
    // One test a core at a time, with the small tests and start-up costing nothing.
    let best = SLEEP * u32::try_from(SLOW.div_ceil(cores))?;
    let best_name = format!("best schedule on {cores} cores");

    let mut table = Table::default();
    for (layout, positions) in LAYOUTS {
        let mut tests = [Test::SMALL; 200];
        for position in positions {
            tests[position].sleep = Some(SLEEP);
        }
        let prepare = |framework| TestBinary::prepare(layout, framework, &tests);
        let binaries = [
            prepare(Framework::RunitMain)?,
            prepare(Framework::RunitLibtest)?,
            prepare(Framework::Libtest)?,
        ];
        let [main, plain, libtest] = medians(5, binaries, TestBinary::time)?;
        let work = format!("{} tests, {SLOW} of {SLEEP:?}, {layout}", tests.len());
        let peers = [(best_name.as_str(), best), ("libtest", libtest)];
        table.compare(&format!("{work}, `runit::main()`"), main, &peers);
        table.compare(&format!("{work}, `cargo test`"), plain, &peers);
    }
    table.print();
    Ok(())
}
