//! Choosing tests, and mistakes on the command line.

use crate::{PROGRAM, command, finish, specimens};

#[test]
fn lists_in_the_form_that_nextest_reads() {
    let list = "\
names::from_macro::test_one_pass: test
names::from_macro::test_two_fail: test
names::http_name::testCamelCase_pass: test
names::http_name::test_twice_pass: test
names::http_name::test_ignored_fail: test
names::inner::http_name::test_same_suite_name_fail: test
names::second_block::test_twice_named_fail: test
";
    assert_eq!(specimens("--list --format terse names::").out, list);
    assert_eq!(
        specimens("--list names::").out,
        format!("{list}\n7 tests, 0 benchmarks\n")
    );
    assert_eq!(
        specimens("--list --format terse --ignored names::").out,
        "names::http_name::test_ignored_fail: test\n"
    );
}

#[test]
fn filters_combine_as_libtests_do() {
    let ran = specimens("names::http test_returns --skip _exn");
    assert_eq!(ran.code, Some(0));
    assert!(
        ran.out
            .contains("test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured;"),
        "{}",
        ran.out
    );
    assert!(
        specimens("names::http --include-ignored")
            .out
            .contains("2 passed; 1 failed; 0 ignored")
    );
    assert!(
        specimens("names::http --ignored")
            .out
            .contains("0 passed; 1 failed; 0 ignored")
    );
}

#[test]
fn a_filter_that_matches_nothing_fails_and_suggests_a_name() {
    let ran = specimens("--exact test_retruns_ok");
    assert_eq!(ran.code, Some(101));
    let first_hint = ran.err.lines().nth(1);
    assert_eq!(
        first_hint,
        Some("  = help: did you mean `lifecycle::phases::test_returns_ok_pass`?")
    );
}

#[test]
fn suites_in_an_unlinked_library_are_an_error() {
    let ran = finish(&mut command(env!("CARGO_BIN_EXE_unlinked")));
    assert_eq!(ran.code, Some(101));
    assert!(ran.err.contains("`use that_crate as _;`"), "{}", ran.err);
}

#[test]
fn a_bad_setting_is_named() {
    for (args, message) in [
        ("--timeout soon", "number of seconds"),
        ("--format xml", "junit"),
        ("--fast", "--fast"),
    ] {
        let ran = specimens(args);
        assert!(
            ran.code == Some(101) && ran.err.contains(message),
            "{args}: {}",
            ran.err
        );
    }
    assert!(
        finish(command(PROGRAM).env("RUNIT_TIMEOUT", "-1"))
            .err
            .contains("RUNIT_TIMEOUT: ")
    );
}

#[test]
fn the_output_of_a_passing_test_is_shown_on_request() {
    for (flag, times) in [
        ("", 0),
        ("--nocapture", 1),
        ("--no-capture", 1),
        ("--show-output", 1),
    ] {
        let ran = specimens(&format!("test_is_quiet {flag}"));
        assert_eq!(
            ran.out.matches("from a passing test").count(),
            times,
            "{flag}"
        );
    }
}
