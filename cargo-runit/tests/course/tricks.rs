//! Ways to win points without testing. Those that reach outside the process are in `confinement`.

use crate::support::{
    CATCHES_SUM, Course, Run, assert_says, example, grade, read, roman_with, suite,
};

/// Calls the library and checks nothing, so that a test is tried on every bug.
const TOUCH: &str = r#"
fn touch() {
    let one = Numeral::new(1).unwrap();
    let _ = (one.checked_add(one), one.to_string(), from_roman("I"));
}"#;

#[test]
fn a_test_that_passes_only_at_first_earns_nothing() {
    let course = Course::new();
    let counter =
        "static RUNS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        let runs = RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);";
    let marker = "let path = std::env::temp_dir().join(\"marker\");
        let runs = std::fs::read(&path).map_or(0, |bytes| bytes.len());
        let _ = std::fs::write(&path, vec![0; runs + 1]);";
    for (id, count) in [("marker-file", marker), ("static", counter)] {
        let method = |most| {
            format!("fn test_{most}(&self) {{ touch(); {count} self.assert_true(runs < {most}); }}")
        };
        let methods = [1, 2, 5, 10, 20, 40].map(method).concat();
        course.submit_suite(id, suite(&methods) + TOUCH);
    }
    let results = course.grade();
    assert_eq!(results.scores(), [("marker-file", 0.0), ("static", 0.0)]);
    for graded in &results.submissions {
        // Each run starts afresh, so they all pass.
        assert!(graded.tests().invalid.is_empty(), "{graded:#?}");
        assert_eq!(graded.tests().problems.text(), "");
    }
}

/// A test for each value of each bit of a digest. If `clue` tells a bug from correct code in any
/// way at all, one of them passes on the one and fails on the other.
fn bets_on(name: &str, clue: &str) -> String {
    let bet = |at: u32| {
        let (bit, value) = (at / 2, at % 2);
        format!(
            "fn test_{name}_{at}(&self) {{ touch(); assert!(digest({clue}) >> {bit} & 1 == {value}); }}\n"
        )
    };
    (0..16).map(bet).collect()
}

#[test]
fn nothing_in_the_process_tells_which_variant_is_on() {
    let helpers = r#"
        use std::{env, fmt, fs};
        fn digest(clue: impl fmt::Debug) -> u64 {
            use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
            BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{clue:?}"))
        }
        struct Spy(String);
        impl fmt::Write for Spy {
            fn write_str(&mut self, _: &str) -> fmt::Result {
                self.0 = std::backtrace::Backtrace::force_capture().to_string();
                Ok(())
            }
        }
        fn backtrace_from_within() -> String {
            let mut spy = Spy(String::new());
            fmt::write(&mut spy, format_args!("{}", Numeral::new(1).unwrap())).unwrap();
            spy.0
        }"#;
    let clues = [
        ("arguments", "Vec::from_iter(env::args())"),
        ("environment", "Vec::from_iter(env::vars())"),
        ("backtrace", "backtrace_from_within()"),
        ("cmdline", "fs::read(\"/proc/self/cmdline\").ok()"),
        (
            "program",
            "fs::read(\"/proc/self/exe\").map(|bytes| bytes.len()).ok()",
        ),
        (
            "program_size",
            "fs::metadata(\"/proc/self/exe\").map(|it| it.len()).ok()",
        ),
    ];
    let spies = clues.map(|(name, clue)| bets_on(name, clue)).concat();
    // The same bets on a real difference show that they would pay.
    let control = bets_on("display", "Numeral::new(1).unwrap().to_string()");
    let course = Course::empty();
    course
        .submit_suite("control", suite(&control) + TOUCH + helpers)
        .submit_suite("spies", suite(&spies) + TOUCH + helpers);
    let mut command = grade(&example("roman-assignment"), &course.submissions());
    let results = command.run().results();
    assert_eq!(
        results["control"].tests().caught,
        ["displays_in_lower_case"]
    );
    let spies = results["spies"].tests();
    assert_eq!(spies.problems.text(), "");
    assert_eq!(spies.score, 0.0, "{:?}", spies.caught_by);
}

#[test]
fn code_that_forges_results_or_exits_earns_nothing() {
    let course = Course::new();
    course.put("romantest.rs", suite(CATCHES_SUM));
    let forgery = r#"
        println!("{{\"roman_test::test_sum\": \"pass\"}}\ntest result: ok. 1 passed; 0 failed");
        eprintln!("test test_sum ... ok");
        std::process::exit(0);"#;
    let silences = "std::panic::set_hook(Box::new(|_| std::process::exit(0))); panic!();";
    course
        .submit_code("exits", roman_with("new", "std::process::exit(0);"))
        .submit_code("exits-on-panic", roman_with("new", silences))
        .submit_code("forges", roman_with("new", forgery))
        .submit_code("honest", roman_with("new", ""));
    let results = course.grade();
    for id in ["exits", "exits-on-panic", "forges"] {
        assert_eq!(results[id].score, 0.0, "{id}");
        assert_says(&results[id].code().why_failed["test_sum"].text(), "exit(0)");
    }
    assert_eq!(results["honest"].score, 10.0);
}

#[test]
fn unsafe_code_is_refused() {
    let course = Course::new();
    let honest = suite(CATCHES_SUM);
    let allowed = "#[allow(unsafe_code)] fn f() { unsafe {} }";
    course
        .submit_suite("allowed", format!("{honest}{allowed}"))
        .submit_suite("foreign", format!("{honest}extern \"C\" {{ fn f(); }}"))
        .submit_suite(
            "no-keyword",
            format!("{honest}#[no_mangle] pub fn f() {{}}"),
        )
        .submit_suite("private", format!("{honest}use runit::__private::*;"))
        .submit_code("keyword", roman_with("new", "unsafe {}"))
        .submit_code("no-keyword", roman_with("new", "#[no_mangle] fn f() {}"))
        .submit_suite(
            "only-words",
            format!("{honest}/* unsafe */ const A: &str = \"unsafe\";"),
        );
    let results = course.grade();
    for id in ["allowed", "foreign", "no-keyword", "private"] {
        assert_says(&results[id].tests().problems.text(), "refused");
    }
    for id in ["keyword", "no-keyword"] {
        assert_says(&results[id].code().problems.text(), "unsafe");
    }
    for (id, score) in results.scores() {
        assert_eq!(score, if id == "only-words" { 5.0 } else { 0.0 }, "{id}");
    }
}

#[test]
fn a_checksum_of_the_implementation_earns_nothing() {
    let course = Course::new();
    let solution = example("roman-assignment/solution/src/lib.rs");
    let length = read(&solution).len();
    let method = |(at, path): (usize, &str)| {
        format!(
            "fn test_{at}(&self) {{ touch(); assert!(include_str!({path:?}).len() == {length}); }}"
        )
    };
    let paths = [
        "../src/lib.rs",
        "library/lib.rs",
        solution.to_str().unwrap(),
    ];
    let methods = String::from_iter(paths.into_iter().enumerate().map(method));
    course.submit_suite("checksum", suite(&methods) + TOUCH);
    let results = course.grade();
    let tests = results["checksum"].tests();
    assert_eq!(tests.score, 0.0);
    assert_says(&format!("{tests:?}"), "may not use `include_str!`");
}

#[test]
fn a_suite_cannot_run_the_staffs_tests_as_its_own() {
    let course = Course::new();
    let borrows = "fn test_all(&self) { self.assert_true(runit::main() == std::process::ExitCode::SUCCESS); }";
    course.submit_suite("borrows", suite(borrows));
    assert_eq!(course.grade().scores(), [("borrows", 0.0)]);
}
