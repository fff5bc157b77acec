//! `mutants`, `evolve` and `stress`.

use std::path::PathBuf;

use anyhow::Result;

use super::{emptied, function, header, lines, manifest, row, runit, suite, test, time, uncached};
use crate::course::{build_grader, write};

const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int count = atoi(argv[1]);
    srand(atoi(argv[2]));
    printf("%d\n", count);
    while (count--) printf("%d%c", rand() % 1000000, count ? ' ' : '\n');
}"#;

/// Copies its numbers. With an argument it loses those above that, and a wrong count fails it.
const COPIER: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int count, number, most = argc > 1 ? atoi(argv[1]) : 1000000;
    if (scanf("%d", &count) != 1) return 1;
    for (; scanf("%d", &number) == 1; count--) if (number <= most) printf("%d\n", number);
    return count != 0;
}"#;

fn package(code: &str, tests: &str) -> Result<PathBuf> {
    let folder = emptied("package")?;
    write(
        &folder.join("Cargo.toml"),
        manifest("subject") + "[lib]\ndoctest = false\n",
    )?;
    write(&folder.join("src/lib.rs"), uncached(code))?;
    let tests = format!("use subject::*;\n{}", suite("SubjectTest", tests));
    write(&folder.join("tests/subject.rs"), tests)?;
    Ok(folder)
}

fn functions(count: usize) -> Result<PathBuf> {
    package(
        &lines(count, |at| function(at, "< 10")),
        &lines(count, test),
    )
}

/// One function of this many `if`s, two lines each.
fn long_function(count: usize) -> Result<PathBuf> {
    let rule = |at| format!("    if code == {} {{\n        return {at}; }}", 7 * at + 3);
    let code = format!(
        "pub fn rank(code: u32) -> u32 {{\n{}    0\n}}\n",
        lines(count, rule)
    );
    let test = format!(
        "fn test_ranks(&self) {{ for at in 0..{count} {{ self.assert_true(rank(7 * at + 3) == at); }} }}"
    );
    package(&code, &test)
}

/// Each function calls two later ones, and has a type of its own beside it.
fn tree_of_calls(count: usize) -> Result<PathBuf> {
    let node = |at: usize| {
        let [left, right] = [2 * at + 1, 2 * at + 2].map(|child| match child < count {
            true => format!("node_{child}(path / 2)"),
            false => at.to_string(),
        });
        format!(
            "pub struct Kind{at}(pub u32);\npub fn node_{at}(path: u32) -> u32 {{ if path % 2 == 0 {{ {left} }} else {{ {right} }} }}"
        )
    };
    package(
        &lines(count, node),
        &lines(1, |_| "fn test_nothing(&self) {}".into()),
    )
}

pub fn run() -> Result<()> {
    build_grader()?;
    header();
    row("`mutants --list`: functions in a file", [2, 300], |size| {
        time(
            &mut runit(&functions(size)?, "mutants --list"),
            0,
            "(condition)",
        )
    })?;
    let mutants = "mutants --min-score 50";
    row("`mutants`: functions, each with a test", [2, 20], |size| {
        time(&mut runit(&functions(size)?, mutants), 0, "score: ")
    })?;
    row("`mutants`: `if`s in one function", [2, 15], |size| {
        time(&mut runit(&long_function(size)?, mutants), 0, "score: ")
    })?;
    let evolve = |function| format!("evolve src/lib.rs {function} --out tests/evolved.rs");
    row("`evolve`: `if`s in one function", [2, 30], |size| {
        time(
            &mut runit(&long_function(size)?, &evolve("rank")),
            0,
            "Wrote",
        )
    })?;
    row("`evolve`: functions called", [3, 50], |size| {
        time(
            &mut runit(&tree_of_calls(size)?, &evolve("node_0")),
            0,
            "Wrote",
        )
    })?;
    let stress = |numbers: usize, options: &str, solution: &str, code, expected| {
        let folder = emptied("stress")?;
        write(&folder.join("gen.c"), GENERATOR)?;
        write(&folder.join("copy.c"), COPIER)?;
        let mut command = runit(&folder, &format!("stress --brute copy.c {options} --gen"));
        time(
            command.args([&format!("gen.c {numbers}"), solution]),
            code,
            expected,
        )
    };
    row("`stress`: cases", [10, 1000], |size| {
        stress(5, &format!("--cases {size}"), "copy.c", 0, "agree")
    })?;
    row(
        "`stress`, 20 cases: numbers in each",
        [10, 100_000],
        |size| stress(size, "--cases 20", "copy.c", 0, "agree"),
    )?;
    row(
        "`stress`, shrinking a failure: numbers in it",
        [10, 1000],
        |size| stress(size, "--validator copy.c", "copy.c 900000", 1, "by cutting"),
    )
}
