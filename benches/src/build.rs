//! How long a user waits for `cargo test` to compile: from nothing, and after an edit.

use std::time::Duration;

use anyhow::Result;

use crate::framework::{Framework, Test};
use crate::measure::medians;
use crate::project::{Build, Project};
use crate::table::Table;
use crate::test_binary::TestBinary;

pub fn run() -> Result<()> {
    let mut table = Table::default();

    let (runit, peers) = time_builds("clean", &[Test::SMALL], Project::clean_build)?;
    table.compare("Clean build, one test", runit, &peers);

    let tests = vec![
        Test {
            checks: 3,
            sleep: None
        };
        1_000
    ];
    let (runit, peers) = time_builds("rebuild", &tests, Project::rebuild)?;
    table.compare("Rebuild, 1,000 tests x 3 checks", runit, &peers);

    table.print();
    Ok(())
}

type Peers = [(&'static str, Duration); 3];

fn time_builds(
    label: &str,
    tests: &[Test],
    build: fn(&Project) -> Result<Build>,
) -> Result<(Duration, Peers)> {
    // Preparing downloads the dependencies, which keeps the network out of the timed builds.
    let prepare = |framework| TestBinary::prepare(label, framework, tests);
    let binaries = [
        prepare(Framework::RunitLibtest)?,
        prepare(Framework::Googletest)?,
        prepare(Framework::Rstest)?,
        prepare(Framework::Libtest)?,
    ];
    let [runit, googletest, rstest, plain] =
        medians(5, binaries, |binary| Ok(build(&binary.project)?.time))?;
    Ok((
        runit,
        [
            ("googletest", googletest),
            ("rstest", rstest),
            ("plain `#[test]`", plain),
        ],
    ))
}
