//! The `#[test]` that stands for each method under plain `cargo test` and cargo-nextest.

use std::io::{self, Write};
use std::sync::Once;
use std::{env, panic};

use crate::options::Options;
use crate::outcome::Verdict;
use crate::pool::{self, Setup};
use crate::registry::{Test, without_crate};
use crate::report::{Launch, Pages};

/// Hands a test to a worker, and fails with its report unless it passed.
pub fn run_under_libtest(module: &str, id: u32) {
    static ROLE: Once = Once::new();
    ROLE.call_once(pool::serve_if_worker);
    let test = Test::find(module, id).expect("a wrapper's method is registered");
    let outcome = pool::run_one(test, &|| setup(test), |bytes| {
        drop(io::stdout().write_all(bytes))
    });
    let outcome = outcome.unwrap_or_else(|error| panic!("could not run a worker process: {error}"));
    if outcome.verdict() == Verdict::Pass {
        // libtest keeps this for `--show-output`.
        print!("{}", outcome.output);
    } else {
        print!(
            "{}",
            Pages::new(None, Some(Launch::detect())).page(test, &outcome)
        );
        // Fails the wrapper without a message that would point into runit.
        panic::resume_unwind(Box::new(()));
    }
}

/// A worker is entered through a wrapper, since libtest owns `main`.
fn setup(test: Test) -> Setup {
    let options = Options::from_variables().unwrap_or_else(|error| panic!("{error}"));
    let wrapper = format!("{}::{}", without_crate(test.suite.module), test.method.name);
    let args = [
        "--exact",
        &wrapper,
        "--nocapture",
        "--include-ignored",
        "--test-threads=1",
    ];
    Setup {
        args: args.map(Into::into).into(),
        timeout: options.timeout,
        echo: options.no_capture
            || env::args_os().any(|arg| arg == "--nocapture" || arg == "--no-capture"),
    }
}
