//! The `#[test]` that stands for each method under plain `cargo test` and cargo-nextest.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::{env, panic, process};

use crate::journal::lock;
use crate::options::Options;
use crate::outcome::{Outcome, Verdict};
use crate::platform;
use crate::pool::{self, Session, Setup};
use crate::registry::{Test, without_crate};
use crate::report::{Launch, Pages};

/// The one session of a serial suite.
struct Lane {
    session: Session,
    /// Its suite's first test, which answers for the teardown.
    test: Test,
    _turn: Option<File>,
}

static OPTIONS: LazyLock<Result<Options, String>> =
    LazyLock::new(|| Options::from_variables().map_err(|error| error.to_string()));
static IDLE: Mutex<Vec<Session>> = Mutex::new(Vec::new());
static LANES: Mutex<BTreeMap<u32, Arc<Mutex<Lane>>>> = Mutex::new(BTreeMap::new());

/// Hands a test to a worker, and fails with its report unless it passed.
pub fn run_under_libtest(module: &str, id: u32) {
    static ROLE: Once = Once::new();
    ROLE.call_once(pool::serve_if_worker);
    let test = Test::find(module, id).expect("a wrapper's method is registered");
    let options = OPTIONS.as_ref().unwrap_or_else(|error| panic!("{error}"));
    let outcome = run(test, options)
        .unwrap_or_else(|error| panic!("could not run a worker process: {error}"));
    if outcome.verdict() == Verdict::Pass {
        // libtest keeps this for `--show-output`.
        print!("{}", outcome.output);
        // libtest has no way to ignore a test that has started, and would hide an `eprintln!`.
        if let Some(reason) = outcome.skip() {
            let _ = writeln!(io::stderr(), "skipped {test}: {reason}");
        }
    } else if options.fail_fast {
        let _ = write!(
            io::stderr(),
            "\n{}stopped at the first failure\n",
            page(test, &outcome)
        );
        process::exit(101);
    } else {
        print!("{}", page(test, &outcome));
        // Fails the wrapper without a message that would point into runit.
        panic::resume_unwind(Box::new(()));
    }
}

fn page(test: Test, outcome: &Outcome) -> String {
    Pages::new(None, Some(Launch::detect())).page(test, outcome)
}

fn echo(bytes: Vec<u8>) {
    let _ = io::stdout().write_all(&bytes);
}

fn run(test: Test, options: &Options) -> io::Result<Outcome> {
    let Some(number) = test.lane else {
        let idle = lock(&IDLE).pop();
        let mut session = idle.unwrap_or_else(|| Session::new(setup(test, options)));
        let outcome = session.run(test, &mut echo);
        lock(&IDLE).push(session);
        return outcome;
    };
    let mut lanes = lock(&LANES);
    if lanes.is_empty() {
        platform::at_exit(close_lanes);
    }
    let lane = match lanes.get(&number) {
        Some(lane) => lane.clone(),
        None => {
            let lane = Lane {
                session: Session::new(setup(test, options)),
                test,
                _turn: turn(number)?,
            };
            lanes
                .entry(number)
                .or_insert(Arc::new(Mutex::new(lane)))
                .clone()
        }
    };
    drop(lanes);
    lock(&lane).session.run(test, &mut echo)
}

/// nextest gives each test a process, so those of one suite wait for a file.
fn turn(lane: u32) -> io::Result<Option<File>> {
    if env::var_os("NEXTEST").is_none() {
        return Ok(None);
    }
    let name = BuildHasherDefault::<DefaultHasher>::new().hash_one((env::current_exe()?, lane));
    let file = File::create(env::temp_dir().join(format!("runit-{name:x}.lock")))?;
    file.lock()?;
    Ok(Some(file))
}

/// libtest does not say which test is a suite's last, so each is closed as the program ends.
extern "C" fn close_lanes() {
    let mut failed = false;
    // Held to the end, so that no test opens a suite again.
    let lanes = lock(&LANES);
    for mut lane in lanes.values().map(|lane| lock(lane)) {
        let complaint = match lane.session.close(&mut echo) {
            Ok(outcome) if outcome.verdict() == Verdict::Pass => None,
            Ok(outcome) => Some(page(lane.test, &outcome)),
            Err(error) => Some(format!("could not run teardown_suite: {error}\n")),
        };
        failed |= complaint
            .inspect(|text| drop(io::stderr().write_all(text.as_bytes())))
            .is_some();
        std::mem::forget(lane);
    }
    std::mem::forget(lanes);
    if failed {
        platform::exit_now(101);
    }
}

/// A worker is entered through a wrapper, since libtest owns `main`.
fn setup(test: Test, options: &Options) -> Setup {
    let wrapper = format!("{}::{}", without_crate(test.suite.module), test.method.name);
    let args = [
        "--exact",
        &wrapper,
        "--nocapture",
        "--include-ignored",
        "--test-threads=1",
    ];
    let echo = options.no_capture
        || env::args_os().any(|arg| arg == "--nocapture" || arg == "--no-capture");
    Setup::new(options, args.map(Into::into).into(), echo)
}
