//! The time for one generated case, beside proptest and quickcheck.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::measure;
use crate::table::Table;

pub fn run() -> Result<()> {
    let (mut table, home) = (Table::default(), env!("CARGO_MANIFEST_DIR"));
    for (profile, folder) in [("dev", "debug"), ("release", "release")] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "build",
            "-p",
            "cases",
            "--target-dir",
            "target",
            "--profile",
            profile,
        ]);
        measure::command(cargo.current_dir(home))?;
        let [runit, proptest, quickcheck] =
            measure::medians(5, ["runit", "proptest", "quickcheck"], |engine| {
                let (_, nanoseconds) = measure::command(
                    Command::new(format!("{home}/target/{folder}/cases")).arg(engine),
                )?;
                Ok(Duration::from_nanos(nanoseconds.trim().parse()?))
            })?;
        table.compare(
            &format!("One case, {folder}"),
            runit,
            &[("proptest", proptest), ("quickcheck", quickcheck)],
        );
    }
    table.print();
    Ok(())
}
