//! Seeds, and the inputs in `--format json`.

use serde_json::{Value, json};

use crate::{PROGRAM, command, finish, specimens};

fn input(test: &str) -> Value {
    let ran = specimens(&format!("properties::property::{test} --format json"));
    let mut events = ran
        .out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.find(|event| event["event"] == "failed").unwrap()["input"].clone()
}

#[test]
fn json_gives_each_parameter_and_then_each_draw() {
    assert_eq!(
        input("test_parameters_and_draws"),
        json!(["[6]", "true", "5"])
    );
}

#[test]
fn a_case_that_crashes_its_worker_still_has_its_input() {
    assert_eq!(input("test_overflow"), json!(["7"]));
}

#[test]
fn a_seed_decides_the_cases_and_is_in_the_command_that_replays_them() {
    let cases = |flags: &str, variable: &str| {
        let args = format!("test_prints_its_cases --ignored --nocapture {flags}");
        let out = finish(
            command(PROGRAM)
                .args(args.split_whitespace())
                .env("RUNIT_SEED", variable),
        )
        .out;
        out.lines()
            .filter(|line| line.starts_with("case") || line.contains("rerun"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert_eq!(cases("", ""), cases("", ""));
    assert_eq!(cases("--seed 7", ""), cases("", "7"));
    assert_ne!(
        cases("--seed 7", "").lines().next(),
        cases("", "").lines().next()
    );
    assert!(cases("--seed 7", "").ends_with("test_prints_its_cases_fail --ignored --seed 7"));
}
