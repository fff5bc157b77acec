//! An honest student loses only what a mistake deserves, on any machine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::support::{
    CATCHES_SUM, Course, Reason, Run, SUM_BUG, assert_says, roman_with, suite, uncached,
};

#[test]
fn a_pinned_answer_is_invalid_and_the_freedom_is_named() {
    let course = Course::new();
    // It would catch the other bug if it counted.
    let pins = r#"fn test_pins(&self) {
        self.assert_true(Numeral::new(1).unwrap().to_string() == "I");
        self.assert_true(from_roman("VV").unwrap_err().contains("VV"));
    }"#;
    course.submit_suite("pins", suite(&format!("{pins}\n{CATCHES_SUM}")));
    let results = course.grade();
    let tests = results["pins"].tests();
    let why = tests.why("test_pins");
    assert_eq!(tests.caught, [SUM_BUG]);
    assert_eq!(
        (why.reason, why.on.as_str()),
        (Reason::PinsOneAnswer, "other_wording")
    );
    assert_says(why.freedom.as_ref().unwrap(), "may have any wording");
    assert_eq!(why.remarks.0[0].at.as_ref().unwrap().number, 10);
    assert_says(&course.report("table"), "it ignores this freedom: An error");
}

#[test]
fn an_answer_that_is_pinned_by_hash_order_is_invalid() {
    let course = Course::new();
    let either = r#"let words = std::collections::HashSet::from(["VV is wrong", "no"]);
        if text == "VV" { return Err(words.into_iter().next().unwrap().into()); }"#;
    let pins = r#"fn test_pins(&self) {
        self.assert_true(from_roman("VV").unwrap_err().contains("VV"));
    }"#;
    let either = format!(
        "//! freedom: Any words.\n\n{}",
        roman_with("from_roman", either)
    );
    course
        .put("correct/other_wording.rs", either)
        .submit_suite("pins", suite(&format!("{pins}\n{CATCHES_SUM}")));
    let results = course.grade();
    let tests = results["pins"].tests();
    assert_eq!(
        tests.why("test_pins").freedom.as_deref(),
        Some("Any words.")
    );
    assert_eq!(tests.caught, [SUM_BUG]);
}

#[test]
fn each_way_of_not_passing_gets_a_verdict_of_its_own() {
    let course = Course::new();
    let endings = [
        ("fails", "self.assert_true(1 + 1 == 3);", "left"),
        (
            "hangs",
            "std::thread::sleep(std::time::Duration::from_secs(60));",
            "in time",
        ),
        ("panics", "panic!(\"on purpose\");", "on purpose"),
        ("exits", "std::process::exit(0);", "exit(0)"),
        ("aborts", "std::process::abort();", "aborted"),
        ("recurses", "self.test_recurses();", "stack overflow"),
    ];
    let methods = endings.map(|(name, body, _)| format!("fn test_{name}(&self) {{ {body} }}\n"));
    course
        .set("[limits]\ntimeout = 0.5")
        .submit_suite("troubled", suite(&(methods.concat() + CATCHES_SUM)));
    let results = course.grade();
    let tests = results["troubled"].tests();
    assert_eq!(tests.caught, [SUM_BUG]);
    for (name, _, said) in endings {
        let why = tests.why(&format!("test_{name}"));
        assert_eq!(why.reason, Reason::Fails, "{name}");
        assert_says(&why.remarks.text(), said);
    }
}

#[test]
fn slow_but_right_code_earns_full_marks() {
    let course = Course::new();
    // A million turns for each of the few numerals that are displayed: far beyond any ratio.
    let dawdles = "for turn in 0..1_000_000 { std::hint::black_box(turn); }";
    course.submit_code("slow", roman_with("fmt", dawdles));
    assert_eq!(course.grade().scores(), [("slow", 10.0)]);
}

#[test]
fn a_hang_in_one_function_costs_only_its_tests() {
    let course = Course::new();
    let hangs = "std::thread::sleep(std::time::Duration::from_secs(60));";
    course
        .set("[limits]\ntimeout = 0.5")
        .submit_code("hangs", roman_with("checked_add", hangs));
    let results = course.grade();
    assert_eq!(results["hangs"].code().failed, ["test_sum_stays_in_range"]);
}

#[test]
fn a_busy_machine_gives_the_same_results() {
    let course = Course::new();
    // It fits in the limit several times over, but not with a tenth of a core.
    let long = r#"fn test_long(&self) {
        for n in (1..=3999).cycle().take(50_000) { self.assert_true(to_roman(n).is_some()); }
    }"#;
    course.set("[limits]\ntimeout = 0.3");
    let submit = || {
        course.submit_suite(
            "honest",
            uncached(&suite(&format!("{long}\n{CATCHES_SUM}"))),
        );
    };
    submit();
    let idle = course.grader().run_alone().results();
    assert_eq!(idle.scores(), [("honest", 5.0)]);
    assert!(idle["honest"].tests().invalid.is_empty(), "{idle:#?}");

    submit();
    let is_done = AtomicBool::new(false);
    let busy = thread::scope(|scope| {
        for _ in 0..10 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        // Joined, so that the load ends even if this panics.
        let outcome = scope.spawn(|| course.grader().run()).join();
        is_done.store(true, Relaxed);
        outcome.unwrap()
    });
    assert_eq!(busy.results(), idle);
}
