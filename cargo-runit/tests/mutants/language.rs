//! Kinds of code, and of test, that a merged build could get wrong.

use crate::common::assert_says;
use crate::support::{Package, manifest};

#[test]
fn const_fn_async_and_trait_defaults_are_judged() {
    Package::library(
        "use std::task::{Context, Poll, Waker};
pub const fn add(a: u8, b: u8) -> u8 { a + b }
pub async fn later(c: u8, d: u8) -> u8 { c + d }
pub trait Sum { fn sum(&self, e: u8, f: u8) -> u8 { e + f } }
impl Sum for () {}
#[test] fn all() {
    assert_eq!((add(2, 2), ().sum(2, 2)), (4, 4));
    let poll = std::pin::pin!(later(2, 2)).poll(&mut Context::from_waker(Waker::noop()));
    assert_eq!(poll, Poll::Ready(4));
}",
    )
    .report(&[])
    .has("a - b", "Killed")
    .has("a * b", "Survived")
    .has("c - d", "Killed")
    .has("c * d", "Survived")
    .has("e - f", "Killed")
    .has("e * f", "Survived");
}

#[test]
fn a_const_fn_that_a_constant_needs_changes_the_constant() {
    Package::library(
        "const fn twice(a: u8) -> u8 { a + a }
pub const FOUR: u8 = twice(2);
#[test] fn four() { assert_eq!(FOUR, 4); }",
    )
    .report(&["--function", "twice"])
    .has("a - a", "Killed")
    .has("a * a", "Survived");
}

#[test]
fn a_constant_is_judged() {
    Package::library("pub const MAX: u8 = 7;\n#[test] fn enough() { assert!(MAX >= 7); }")
        .report(&[])
        .has("= 6;", "Killed")
        .has("= 8;", "Survived");
}

#[test]
fn a_mutant_that_changes_an_impl_trait_type_is_judged() {
    Package::library(
        "pub fn back(s: &str) -> impl Iterator<Item = char> { s.chars().rev() }
#[test] fn reverses() { assert!(back(\"ab\").eq(['b', 'a'])); }",
    )
    .report(&[])
    .has("{ s.chars() }", "Killed");
}

#[test]
fn code_behind_a_feature_is_ignored_until_the_feature_is_on() {
    let package = Package::library(
        "pub fn seven() -> u8 { 7 }
#[cfg(feature = \"more\")] pub fn four() -> u8 { 4 }
#[test] fn all() { assert_eq!(seven(), 7); #[cfg(feature = \"more\")] assert_eq!(four(), 4); }",
    )
    .with(
        "Cargo.toml",
        &(manifest("tiny") + "[workspace]\n[features]\nmore = []\n"),
    );
    package
        .report(&[])
        .has("{ 5 }", "Ignored")
        .has("{ 8 }", "Killed");
    package
        .report(&["--features", "more"])
        .has("{ 5 }", "Killed");
    package
        .report(&["--all-features", "-j", "1"])
        .has("{ 5 }", "Killed");
}

#[test]
fn a_binary_is_tested_through_its_path() {
    Package::empty()
        .with("Cargo.toml", &(manifest("tiny-tool") + "[workspace]\n"))
        .with(
            "src/main.rs",
            "fn twice(a: u8) -> u8 { a + a }\nfn main() { print!(\"{}\", twice(2)); }",
        )
        .with(
            "tests/cli.rs",
            "#[test] fn prints() {
    let output = std::process::Command::new(env!(\"CARGO_BIN_EXE_tiny-tool\")).output().unwrap();
    assert_eq!(output.stdout, b\"4\");
}",
        )
        .report(&[])
        .has("a - a", "Killed")
        .has("a * a", "Survived");
}

#[test]
fn a_doctest_alone_catches_a_mutant() {
    Package::library(
        "/// ```
/// assert_eq!(tiny::twice(2), 4);
/// ```
pub fn twice(a: u8) -> u8 { a + a }
#[test] fn runs() { twice(2); }",
    )
    .with("Cargo.toml", &(manifest("tiny") + "[workspace]\n"))
    .report(&[])
    .has("a - a", "Killed")
    .has("a * a", "Survived");
}

#[test]
fn should_panic_needs_the_panic_and_its_message() {
    Package::library(
        "pub fn check(a: u8) { if a > 5 { panic!(\"large\") } if a > 2 { panic!(\"middling\") } }
#[test] #[should_panic(expected = \"large\")] fn large() { check(6); }",
    )
    .report(&[])
    .has("(a: u8) { () }", "Killed")
    .has("a > 6", "Killed")
    .has("a > 4", "Survived");
}

#[test]
fn strict_lints_and_no_std_do_not_stop_a_mutant() {
    Package::library(
        "//! Strict.
#![no_std]
#![deny(warnings, missing_docs)]
#![forbid(unsafe_code)]
/// Doubles.
pub fn twice(a: u8) -> u8 { a + a }
#[test] fn four() { assert_eq!(twice(2), 4); }",
    )
    .report(&[])
    .has("u8 { 0 }", "Killed")
    .has("a * a", "Survived");
}

#[test]
fn crlf_and_a_byte_order_mark_do_not_shift_a_mutant() {
    Package::library(
        "\u{feff}pub fn twice(a: u8) -> u8 { a + a }\r\npub fn add(b: u8) -> u8 {\r\n    b + b\r\n}\r\n\
         #[test] fn four() { assert_eq!((twice(2), add(2)), (4, 4)); }\r\n",
    )
    .report(&[])
    .has("{ a - a }", "Killed").has("    b * b\r\n", "Survived");
}

#[test]
fn a_constant_inside_a_function_spoils_none_of_its_mutants() {
    Package::library(
        "const fn seven() -> u8 { 7 }
pub fn add(a: u8) -> u8 {
    const STEP: u8 = seven() << 1;
    a + STEP
}
#[test] fn adds() { assert_eq!(add(2), 16); }",
    )
    .report(&["--function", "add"])
    .has("a * STEP", "Killed")
    .has("seven() >> 1", "Killed");
}

#[test]
fn a_block_under_cfg_is_judged_unless_it_is_left_out() {
    Package::library(
        "pub fn add(a: u8, b: u8) -> u8 {
    #[cfg(test)]
    { a + b }
    #[cfg(not(any(test, unix)))]
    { b + a }
    #[cfg(all(unix, not(test)))]
    { 0 }
}
#[test] fn adds() { assert_eq!(add(3, 2), 5); }",
    )
    .report(&[])
    .has("a - b", "Killed")
    .has("b - a", "Ignored");
}

#[test]
fn a_statement_an_arm_and_a_field_that_cfg_leaves_out_are_ignored() {
    Package::library(
        "pub struct Pair { pub kept: u8, #[cfg(windows)] pub left: u8 }
pub fn pair(mut a: u8) -> Pair {
    #[allow(unused)] #[cfg(windows)]
    { a += 11; }
    #[cfg(unix)]
    if a > 9 { #[cfg(windows)] { a += 22; } a += 33; }
    let kept = match a { #[cfg(windows)] 0 => 44, _ => a + 55 };
    Pair { kept, #[cfg(windows)] left: 66 }
}
#[test] fn one() { assert_eq!(pair(1).kept, 56); }",
    )
    .report(&[])
    .has("a += 12", "Ignored")
    .has("a += 23", "Ignored")
    .has("a += 34", "NoCoverage")
    .has("=> 45", "Ignored")
    .has("a + 56", "Killed")
    .has("left: 67", "Ignored");
}

#[test]
fn a_constant_that_cfg_leaves_out_is_ignored() {
    Package::library(
        "#[cfg(unix)] pub const KEPT: u8 = 2 + 3;
#[cfg(not(unix))] pub const LEFT: u8 = 4 + 7;
#[test] fn five() { assert_eq!(KEPT, 5); }",
    )
    .report(&[])
    .has("2 * 3", "Killed")
    .has("4 * 7", "Ignored");
}

#[test]
fn a_mutant_that_does_not_parse_does_not_compile() {
    Package::library(
        "pub fn fits(a: u8, b: u16) -> impl Into<bool> { a as u16 <= b }
#[test] fn small() { assert!(fits(1, 2).into()); }",
    )
    .report(&[])
    .has("u16 < b", "CompileError")
    .has("u16 > b", "Killed");
}

#[test]
fn an_endless_constant_does_not_compile_and_a_lint_does_not_count() {
    Package::library(
        "#![deny(unused)]
pub const SUM: u8 = { let mut n = 0; while n < 3 { n += 1; } n };
pub const TWO: u8 = { let mut m = 1; m <<= 1; m };
#[test] fn values() { assert_eq!((SUM, TWO), (3, 2)); }",
    )
    .report(&["--function", "TWO", "--function", "SUM"])
    .has("n *= 1", "CompileError")
    .has("let mut m = 1;  m }", "Killed");
}

/// Only a merged build can tell that a statement is not reached.
#[test]
fn the_2015_edition_is_merged() {
    Package::library(
        "pub mod inner { pub fn step(a: u8) -> u8 { if a > 9 { return a + 5; } a + 1 } }
#[test] fn one() { assert_eq!(inner::step(1), 2); }",
    )
    .with(
        "Cargo.toml",
        "[package]\nname = 'tiny'\n[workspace]\n[lib]\ndoctest = false",
    )
    .report(&[])
    .has("a - 5", "NoCoverage")
    .has("a - 1", "Killed");
}

#[test]
fn a_procedural_macro_is_judged_by_the_code_that_it_writes() {
    Package::library(
        "#[proc_macro]
pub fn four(_: proc_macro::TokenStream) -> proc_macro::TokenStream { let a = 2; (a + a).to_string().parse().unwrap() }",
    )
    .with("Cargo.toml", &(manifest("tiny") + "[workspace]\n[lib]\nproc-macro = true\ndoctest = false"))
    .with("tests/four.rs", "#[test] fn four() { assert_eq!(tiny::four!(), 4); }")
    .report(&[])
    .has("a - a", "Killed")
    .has("a * a", "Survived");
}

#[test]
fn a_doctest_may_be_meant_to_panic_but_must_end_alike_each_time() {
    let with_doctest = |doctest: &str| {
        Package::library(&format!(
            "/// ```{doctest}\n/// ```\npub fn check(a: u8) {{ if a > 5 {{ panic!() }} }}"
        ))
        .with("Cargo.toml", &(manifest("tiny") + "[workspace]\n"))
    };
    with_doctest("should_panic\n/// tiny::check(6);")
        .report(&[])
        .has("a > 6", "Killed")
        .has("a > 4", "Survived");
    let outcome = with_doctest("\n/// std::fs::File::create_new(\"once\").unwrap();").mutants(&[]);
    assert_says(&outcome.exits(2).stderr, "a doctest");
}
