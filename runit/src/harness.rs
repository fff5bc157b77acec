//! `runit::main()`: choose the tests, run them and report.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::{env, thread};

use crate::cases;
use crate::options::{Action, Format, Ignored, Options, USAGE};
use crate::pool::{self, Setup};
use crate::registry::{self, Test};
use crate::report::{self, Launch, Report};

const NO_TESTS: &str = "\
no tests are registered
  = help: put `#[runit::suite]` on the `impl` block that holds them
  = help: if the suites are in a library, link it with `use that_crate as _;`";

/// Runs every suite in the program, each test isolated in a worker process, and prints a report.
///
/// Return its value from `main` in a binary or a `harness = false` target. It takes libtest's
/// arguments and some of its own (`--help` lists them), and gives 101 unless all tests passed.
///
/// Workers are copies of the program, so code that comes before this call runs in each of them.
#[must_use = "return it from `main`, or failed tests will not fail the program"]
pub fn main() -> ExitCode {
    pool::serve_if_worker();
    match run() {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::from(101)
}

fn run() -> io::Result<bool> {
    let options = Options::from_command_line()
        .map_err(|error| io::Error::other(format!("{error}; see --help")))?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    if options.action == Action::Help {
        return write!(out, "{USAGE}").and(out.flush()).map(|()| true);
    }
    cases::set_seed(options.seed);
    let all = registry::tests();
    if all.is_empty() {
        return Err(io::Error::other(NO_TESTS));
    }
    let (mut tests, mut ignored) = (Vec::with_capacity(all.len()), Vec::new());
    for &test in &all {
        let skipped = test.method.ignored
            && options.ignored == Ignored::Skip
            && options.action == Action::Run;
        if options.selects(test) {
            if skipped { &mut ignored } else { &mut tests }.push(test);
        }
    }
    if options.action == Action::List {
        return report::list(&mut out, &tests, options.format).map(|()| true);
    }
    // `cargo test FILTER` hands the filter to every target, and most have no such test.
    if tests.is_empty() && ignored.is_empty() && !Launch::is_test_target() {
        return Err(io::Error::other(nothing_matches(&all, &options.filters)));
    }

    let for_people = matches!(options.format, Format::Pretty | Format::Terse);
    let setup = Setup::new(
        &options,
        env::args_os().skip(1).collect(),
        options.no_capture && for_people,
    );
    if let Some(seed) = options.shuffle {
        eprintln!("shuffled; repeat this order with --shuffle-seed {seed} --test-threads 1");
        // By name, so that a filter keeps the order of the tests that it leaves.
        tests.sort_by_cached_key(|test| {
            cases::digest(seed, &test.to_string())
                .swap_bytes()
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        // Listed as they run: each serial suite in one piece, after the rest.
        tests.sort_by_key(|test| test.lane);
    }
    let workers = options
        .workers
        .or_else(|| thread::available_parallelism().ok())
        .map_or(1, usize::from);
    let filtered_out = all.len() - tests.len() - ignored.len();
    let mut report = Report::begin(&mut out, &options, &tests, &ignored, filtered_out);
    pool::run_all(&tests, workers, &setup, &mut |events| report.take(events))
        .map_err(|error| io::Error::other(format!("could not run a worker process: {error}")))?;
    report.end()
}

/// Suggests the tests that share the most letter pairs with a filter.
fn nothing_matches(all: &[Test], filters: &[String]) -> String {
    let wanted = filters.concat().to_lowercase();
    let pairs: Vec<&[u8]> = wanted.as_bytes().windows(2).collect();
    let shared = |path: &str| {
        pairs
            .iter()
            .filter(|pair| path.as_bytes().windows(2).any(|own| own == **pair))
            .count()
    };
    let mut near: Vec<_> = all
        .iter()
        .map(Test::to_string)
        .map(|path| (shared(&path.to_lowercase()), path))
        .collect();
    near.retain(|(shared, _)| 2 * shared > pairs.len());
    near.sort_by_key(|(shared, path)| (std::cmp::Reverse(*shared), path.len()));
    let hints = near
        .iter()
        .take(3)
        .map(|(_, path)| format!("\n  = help: did you mean `{path}`?"));
    format!(
        "none of the {} tests matches; --list shows them{}",
        all.len(),
        hints.collect::<String>()
    )
}
