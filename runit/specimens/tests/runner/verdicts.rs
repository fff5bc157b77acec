//! Each specimen gets the verdict in its name, however it is run.

use std::collections::BTreeMap;

use crate::{PROGRAM, Ran, command, finish, installed, specimens};

type Verdicts = BTreeMap<String, String>;

fn expected() -> Verdicts {
    let ignored = specimens("--list --format terse --ignored").out;
    let list = specimens("--list --format terse").out;
    let names = list
        .lines()
        .filter(|line| !ignored.contains(line))
        .map(|line| line.strip_suffix(": test").unwrap());
    let verdict = |name: &str| {
        let method = name.split("::row_").next().unwrap();
        method
            .rsplit('_')
            .next()
            .unwrap()
            .to_uppercase()
            .replace("PASS", "pass")
    };
    let expected: Verdicts = names.map(|name| (name.to_owned(), verdict(name))).collect();
    assert!(expected.len() > 35);
    expected
}

fn cargo(args: &str) -> Ran {
    finish(
        command(env!("CARGO"))
            .args(args.split_whitespace())
            .env("RUNIT_TIMEOUT", "3"),
    )
}

/// The passes that `passed` finds in the runner's lines, and the verdicts at the top of our pages.
fn read(text: &str, passed: impl Fn(&[&str]) -> Option<String>) -> Verdicts {
    let verdict = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [verdict @ ("FAIL" | "EXN"), name, ..] if name.contains("::") => {
            Some((name.to_owned(), verdict.to_owned()))
        }
        ref words => Some((passed(words)?, "pass".to_owned())),
    };
    text.lines().filter_map(verdict).collect()
}

#[test]
fn under_runit_main() {
    for workers in ["1", "4"] {
        let ran = finish(command(PROGRAM).args([
            "--format=map",
            "--timeout=3",
            "--test-threads",
            workers,
        ]));
        assert_eq!(ran.code, Some(101));
        assert_eq!(
            serde_json::from_str::<Verdicts>(&ran.out).unwrap(),
            expected()
        );
    }
}

#[test]
fn under_plain_cargo_test() {
    let ran = cargo("test -p specimens --lib");
    assert_eq!(ran.code, Some(101), "{}", ran.err);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    let passed =
        |words: &[&str]| matches!(words, ["test", _, "...", "ok"]).then(|| words[1].to_owned());
    assert_eq!(read(&ran.out, passed), expected());
}

#[test]
fn under_nextest() {
    if installed(env!("CARGO"), &["nextest", "--version"]) {
        let ran = cargo("nextest run -p specimens --lib --no-fail-fast --color never");
        let passed = |words: &[&str]| {
            matches!(words, ["PASS", ..]).then(|| words[words.len() - 1].to_owned())
        };
        assert_eq!(read(&ran.err, passed), expected());
    }
}
