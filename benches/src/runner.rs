//! What the runner itself costs: many tests that do almost nothing.

use anyhow::Result;

use crate::framework::{Framework, Test};
use crate::measure::medians;
use crate::memory;
use crate::table::Table;
use crate::test_binary::TestBinary;

pub fn run() -> Result<()> {
    let mut table = Table::default();
    many_tests(&mut table)?;
    few_tests(&mut table)?;
    table.print();
    Ok(())
}

fn many_tests(table: &mut Table) -> Result<()> {
    let tests = vec![Test::SMALL; 10_000];
    let prepare = |framework| TestBinary::prepare("many", framework, &tests);
    let binaries = [
        &prepare(Framework::RunitMain)?,
        &prepare(Framework::RunitLibtest)?,
        &prepare(Framework::Libtest)?,
        &prepare(Framework::Mimic)?,
    ];

    let [main, plain, libtest, mimic] = medians(11, binaries, |binary| binary.time())?;
    let peers = [("libtest", libtest), ("libtest-mimic", mimic)];
    table.compare("10,000 tests, `runit::main()`", main, &peers);
    table.compare("10,000 tests, `cargo test`", plain, &[("libtest", libtest)]);

    if !memory::is_measurable() {
        eprintln!("skipping peak memory, which needs Linux's /proc");
        return Ok(());
    }
    let [main, plain, libtest, mimic] = medians(5, binaries, |binary| binary.peak_memory())?;
    let peers = [("libtest", libtest), ("libtest-mimic", mimic)];
    table.compare("Peak memory, 10,000 tests, `runit::main()`", main, &peers);
    table.compare(
        "Peak memory, 10,000 tests, `cargo test`",
        plain,
        &[("libtest", libtest)],
    );
    Ok(())
}

fn few_tests(table: &mut Table) -> Result<()> {
    let prepare = |framework| TestBinary::prepare("few", framework, &[Test::SMALL; 100]);
    let binaries = [
        prepare(Framework::RunitMain)?,
        prepare(Framework::RunitLibtest)?,
        prepare(Framework::Libtest)?,
    ];
    // Runs this short are noisy, and cheap to repeat.
    let [main, plain, libtest] = medians(101, binaries, TestBinary::time)?;
    table.compare("100 tests, `runit::main()`", main, &[("libtest", libtest)]);
    table.compare("100 tests, `cargo test`", plain, &[("libtest", libtest)]);
    Ok(())
}
