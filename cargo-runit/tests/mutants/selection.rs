//! Which code is mutated, and whose tests are run.

use crate::common::assert_says;
use crate::support::{Package, manifest};

#[test]
fn filters_choose_files_and_functions() {
    let package = Package::library("mod graph;\nmod parse;\nfn top() -> u8 { 10 }")
        .with(
            "src/graph.rs",
            "struct Graph;\nimpl Graph { fn add() -> u8 { 20 } fn len() -> u8 { 30 } }",
        )
        .with("src/parse/mod.rs", "mod io_text;\nfn add() -> u8 { 40 }")
        .with("src/parse/io_text.rs", "fn text() -> u8 { 50 }");
    for (args, expected) in [
        ("", &[10, 20, 30, 40, 50][..]),
        ("--file graph.rs", &[20, 30]),
        ("--file src/parse/", &[40, 50]),
        ("--file **/io_*.rs --file lib.rs", &[10, 50]),
        ("--exclude src/parse/", &[10, 20, 30]),
        ("--file src/parse/ --exclude io_text.rs", &[40]),
        ("--function add", &[20, 40]),
        ("--function Graph::add --function top", &[10, 20]),
        ("--function Graph::*", &[20, 30]),
    ] {
        let list = package.list(&args.split_whitespace().collect::<Vec<_>>());
        let listed = (10..=50).filter(|n| list.contains(&format!("replace `{n}`")));
        assert_eq!(listed.collect::<Vec<_>>(), expected, "{args}");
    }
    let outcome = package.mutants(&["--function", "absent"]).exits(2);
    assert_says(&outcome.stderr, "nothing to mutate");
}

#[test]
fn list_builds_and_writes_nothing() {
    let package =
        Package::library("pub fn not(a: bool) -> bool { !a }\ncompile_error!(\"built\");");
    let before = package.contents();
    assert_eq!(
        package.list(&[]),
        "src/lib.rs:1:31: replace the body with `true` (body)
src/lib.rs:1:31: replace the body with `false` (body)
src/lib.rs:1:31: delete `!` (negation)
"
    );
    assert_eq!(package.contents(), before);
}

#[test]
fn the_tests_of_dependent_members_count_unless_left_out() {
    let workspace = Package::empty()
        .with(
            "Cargo.toml",
            "[workspace]\nresolver = \"3\"\nmembers = [\"base\", \"user\", \"other\"]",
        )
        .with("base/Cargo.toml", &manifest("base"))
        .with(
            "base/src/lib.rs",
            "pub fn seven() -> u8 { 7 }\n#[test] fn runs() { seven(); }",
        )
        .with(
            "user/Cargo.toml",
            &(manifest("user") + "[dependencies]\nbase.path = \"../base\""),
        )
        .with(
            "user/src/lib.rs",
            "pub fn own() -> u8 { 3 }\n#[test] fn seven() { assert_eq!(base::seven(), 7); }",
        )
        .with("other/Cargo.toml", &manifest("other"))
        .with("other/src/lib.rs", "#[test] fn unrelated() { panic!(); }");
    let report = workspace.report(&["-p", "base"]);
    report.has("{ 8 }", "Killed");
    let files: Vec<_> = report.0["files"].as_object().unwrap().keys().collect();
    assert_eq!(files, ["base/src/lib.rs"]);
    workspace
        .report(&["-p", "base", "--test-package", "base"])
        .has("{ 8 }", "Survived");
    assert_says(
        &workspace.mutants(&["-p", "absent"]).exits(2).stderr,
        "absent",
    );
}
