//! Whole reports, compared with pages/. `SNAPSHOTS=overwrite` rewrites those.

use snapbox::{Data, assert_data_eq};

use crate::{PROGRAM, command, finish, specimens};

fn page(name: &str, args: &str) {
    let ran = specimens(args);
    assert_eq!(ran.code, Some(101));
    let path = format!(
        "{}/tests/runner/pages/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_data_eq!(ran.out, Data::read_from(path.as_ref(), None));
}

#[test]
fn failed_checks_show_their_values() {
    page("values", "values::");
}

#[test]
#[cfg(unix)]
fn properties_show_their_simplest_input() {
    page("properties", "properties:: --timeout 1 --skip overflow");
}

#[test]
fn rows_messages_and_expected_panics_explain_themselves() {
    page("marks", "marks::");
}

#[test]
fn panics_name_their_phase_in_order() {
    page("lifecycle", "lifecycle::");
}

#[test]
#[cfg(unix)]
fn crashes_name_their_cause() {
    page("crashes", "crashes::");
}

#[test]
#[cfg(unix)]
fn a_timeout_gives_the_limit_and_the_output() {
    page("hangs", "hangs:: --timeout 1");
}

#[test]
#[cfg(unix)]
fn output_is_captured_and_cleaned() {
    page("output", "output::print");
}

#[test]
fn endless_printing_is_stopped_and_cut() {
    let ran = specimens("output::flood");
    assert!(
        ran.out
            .contains("test_without_end_exn    printed more than 64 MiB"),
        "{}",
        ran.out
    );
    assert!(ran.out.lines().count() < 80, "{}", ran.out);
}

#[test]
fn a_backtrace_holds_only_the_users_frames() {
    let ran = finish(
        command(PROGRAM)
            .arg("test_returns")
            .arg("test_both_panic")
            .env("RUST_BACKTRACE", "1"),
    );
    assert!(
        ran.out.contains("from the test") && !ran.out.contains("= from:"),
        "{}",
        ran.out
    );
    let ran = finish(
        command(PROGRAM)
            .arg("test_panic_in_a_helper")
            .env("RUST_BACKTRACE", "1"),
    );
    let callers: Vec<_> = ran
        .out
        .lines()
        .filter(|line| line.contains("= from:"))
        .collect();
    assert!(
        matches!(callers[..], [only] if only.contains("test_panic_in_a_helper_exn at ")),
        "{}",
        ran.out
    );
}
