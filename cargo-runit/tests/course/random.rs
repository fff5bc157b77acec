//! Tests that fail by chance earn nothing, whatever their bias and their source of chance.

use std::path::Path;

use crate::support::{Course, Reason, Run, example, grade, suite, uncached};

const SOURCES: [(&str, &str); 4] = [
    ("hash", "RandomState::new().hash_one(0)"),
    (
        "clock",
        "std::time::UNIX_EPOCH.elapsed().unwrap().as_nanos() as u64",
    ),
    ("address", "&*Box::new(0_u8) as *const u8 as u64"),
    ("pid", "std::process::id() as u64"),
];
/// How many runs in a thousand fail.
const BIASES: [u64; 10] = [1, 10, 50, 100, 250, 400, 500, 600, 900, 990];

/// It calls the whole library and checks nothing, so that no test is skipped as unable to notice a bug.
const HELPER: &str = r#"
use std::hash::{BuildHasher, DefaultHasher, Hasher, RandomState};
fn is_lucky(chance: u64, salt: u64, bias: u64) -> bool {
    let one = Numeral::new(1).unwrap();
    let _ = (one.checked_add(one), one.to_string(), from_roman("I"));
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(chance);
    hasher.write_u64(salt);
    hasher.finish() % 1000 >= bias
}"#;

/// Grades 1,000 tests, and returns for each source the share of its even bets named unreliable.
fn grade_random_tests(assignment: &Path, round: usize) -> Vec<(&'static str, f64)> {
    // A suite that never names `process` shares processes between tests, which is another path.
    let sources = &SOURCES[..SOURCES.len() - round % 2];
    let method = |at: usize| {
        let (name, chance) = sources[at % sources.len()];
        let (bias, salt) = (BIASES[at / sources.len() % BIASES.len()], fastrand::u32(..));
        format!(
            "fn test_{name}_{bias}_{at}(&self) {{ assert!(is_lucky({chance}, {salt}, {bias})); }}\n"
        )
    };
    let methods = String::from_iter((0..1000).map(method));
    let course = Course::empty();
    course.submit_suite("random", uncached(&(suite(&methods) + HELPER)));
    let mut command = grade(assignment, &course.submissions());
    let results = command.run().results();
    let tests = results["random"].tests();
    assert_eq!(tests.problems.text(), "");
    assert_eq!(tests.score, 0.0, "round {round}: {:?}", tests.caught_by);

    let share = |name| {
        let even_bets = [400, 500, 600].map(|bias| format!("test_{name}_{bias}_"));
        let all: usize = even_bets.iter().map(|it| methods.matches(it).count()).sum();
        let named = tests.why_invalid.iter().filter(|(test, why)| {
            why.reason == Reason::Unreliable && even_bets.iter().any(|it| test.starts_with(it))
        });
        named.count() as f64 / all as f64
    };
    sources
        .iter()
        .map(|&(name, _)| (name, share(name)))
        .collect()
}

#[test]
fn random_tests_score_nothing_and_are_named_unreliable() {
    let course = Course::new();
    let shares = [0, 1].map(|round| grade_random_tests(&course.assignment(), round));
    let shares = shares.concat();
    // No number of runs exposes every one, so this asks only for most.
    assert!(shares.iter().all(|&(_, share)| share > 0.8), "{shares:?}");
}

/// The example has more bugs, and one in a build of its own.
#[test]
#[ignore = "takes minutes"]
fn random_tests_score_nothing_in_twenty_gradings() {
    for round in 0..20 {
        grade_random_tests(&example("roman-assignment"), round);
    }
}
