//! Each status, the score, and what stops a run.

use crate::common::{Run, assert_says, cargo};
use crate::support::Package;

/// Three of its four mutants are caught: `a * a` survives.
const TWICE: &str =
    "pub fn twice(a: u8) -> u8 { a + a }\n#[test] fn four() { assert_eq!(twice(2), 4); }\n";

#[test]
fn plain_cargo_test_agrees_on_every_mutant() {
    let package = Package::library(
        "pub fn fee(age: u8, member: bool) -> u8 {
    if age < 12 || member { return 5; }
    age / 2
}
#[test] fn child() { assert_eq!(fee(3, false), 5); }
#[test] fn adult() { assert_eq!(fee(40, false), 20); }
",
    );
    let mutants = package.report(&[]).mutants();
    assert!(mutants.len() >= 15);
    for status in ["Killed", "Survived"] {
        assert!(mutants.iter().any(|mutant| mutant.status == status));
    }
    for mutant in mutants {
        // A folder for each, so that cargo cannot take one for another by its time.
        let copy = Package::library(&mutant.mutated);
        let outcome = cargo(copy.path())
            .args(["test", "--target-dir", "target"])
            .run();
        let verdict = match outcome.code {
            Some(0) => "Survived",
            _ if outcome.stdout.contains("test result: FAILED") => "Killed",
            _ => "CompileError",
        };
        assert_eq!(mutant.status, verdict, "{mutant:?}");
    }
}

#[test]
fn unreached_and_uncompilable_mutants_are_told_apart() {
    Package::library(
        "pub fn join(a: String, b: &str) -> String { a + b }
pub fn unused() -> u8 { 7 }
pub fn half(early: bool) -> u8 {
    if early { return 20; }
    30
}
#[test] fn all() { assert_eq!((join(\"a\".into(), \"b\"), half(true)), (\"ab\".into(), 20)); }",
    )
    .report(&[])
    .has("a - b", "CompileError")
    .has("{ 8 }", "NoCoverage")
    .has("return 21", "Killed")
    .has("    31\n", "NoCoverage");
}

#[test]
fn endless_loops_and_allocation_end_by_their_budget() {
    Package::library(
        "pub fn spin(mut n: u8) { while n > 0 { n -= 1; } }
pub fn hoard(mut m: u8, v: &mut Vec<Vec<u8>>) { while m > 0 { v.push(vec![1; 1 << 20]); m -= 1; } }
#[test] fn spins() { spin(2); }
#[test] fn hoards() { hoard(2, &mut Vec::new()); }",
    )
    .report(&[])
    .has("n -= 0", "Timeout")
    .has("m -= 0", "Timeout");
}

#[test]
fn a_survivor_is_shown_as_a_diff_and_the_files_are_untouched() {
    let package = Package::library(TWICE);
    let before = package.contents();
    assert_eq!(
        package.mutants(&[]).exits(1).stdout,
        "survived  src/lib.rs:1:31: replace `+` with `*` (operator)
    - pub fn twice(a: u8) -> u8 { a + a }
    + pub fn twice(a: u8) -> u8 { a * a }

score: 75.0% (caught: 3, survived: 1)
"
    );
    assert_eq!(package.contents(), before);
}

#[test]
fn min_score_fails_only_below_it() {
    let package = Package::library(TWICE);
    package.mutants(&["--min-score", "75"]).exits(0);
    package.mutants(&["--min-score", "76"]).exits(1);
    package.mutants(&["--min-score", "101"]).exits(2);
}

#[test]
fn a_mark_excuses_only_the_survivors_that_it_names() {
    Package::library(
        "pub fn a(a: u8) -> u8 { a + a } // runit: equivalent(`+` with `*`): always 2
pub fn b(b: u8) -> u8 { b + b }
// runit: equivalent: always 2
pub fn c(c: u8) -> u8 { c + c }
pub fn d(d: u8) -> u8 { d + d } // runit: equivalent(body): another operator
pub fn e(e: u8) -> u8 { e + e } // runit: equivalent(body, operator): always 2
#[test] fn all() { assert_eq!([a(2), b(2), c(2), d(2), e(2)], [4; 5]); }",
    )
    .report(&[])
    .has("a * a", "Ignored")
    .has("b * b", "Survived")
    .has("c * c", "Ignored")
    .has("c - c", "Killed")
    .has("d * d", "Survived")
    .has("e * e", "Ignored");
}

#[test]
fn a_failing_suite_stops_the_run_and_is_named() {
    let source = format!("{TWICE}#[test] fn already_wrong() {{ assert_eq!(twice(1), 3); }}");
    let outcome = Package::library(&source).mutants(&[]).exits(2);
    assert_says(&outcome.stderr, "already_wrong");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn a_package_with_no_tests_is_an_error() {
    let outcome = Package::library("pub fn seven() -> u8 { 7 }")
        .mutants(&[])
        .exits(2);
    assert_says(&outcome.stderr, "no test");
}

#[test]
fn code_that_does_not_build_gets_the_compilers_message() {
    let source = format!("{TWICE}pub fn broken() -> u8 {{ missing }}");
    let outcome = Package::library(&source).mutants(&[]).exits(2);
    assert_says(&outcome.stderr, "cannot find value `missing`");
    assert_says(&outcome.stderr, "src/lib.rs:3:");
}
