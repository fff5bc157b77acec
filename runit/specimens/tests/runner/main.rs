//! Runs the specimens as users do, and reads what runit says of them.

mod arguments;
mod docs;
mod formats;
mod pages;
#[cfg(target_os = "linux")]
mod processes;
mod properties;
mod scheduling;
mod verdicts;

use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_specimens");

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

/// A command that the caller's own settings do not reach.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    for variable in [
        "RUST_BACKTRACE",
        "RUNIT_TIMEOUT",
        "RUNIT_SEED",
        "RUNIT_FAIL_FAST",
        "RUNIT_ISOLATE",
        "NEXTEST",
        "RUST_TEST_THREADS",
        "RUST_TEST_NOCAPTURE",
        "NO_COLOR",
        "NEXTEST_PROFILE",
    ] {
        command.env_remove(variable);
    }
    command.stdin(Stdio::null());
    command
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

fn specimens(args: &str) -> Ran {
    finish(command(PROGRAM).args(args.split_whitespace()))
}

/// Whether a tool is there. Outside CI, a test that needs a missing one says so and is skipped.
fn installed(program: &str, args: &[&str]) -> bool {
    let found = Command::new(program)
        .args(args)
        .output()
        .is_ok_and(|output| output.status.success());
    assert!(
        found || std::env::var_os("CI").is_none(),
        "CI must install {program} {args:?}"
    );
    if !found {
        eprintln!("skipped: {program} {args:?} is not installed");
    }
    found
}
