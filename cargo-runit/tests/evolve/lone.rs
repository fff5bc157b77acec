//! A file that belongs to no package.

use crate::common::assert_says;
use crate::support::{Project, json, pairs};

const SIGN: &str = "\
fn compare(a: i32, b: i32) -> &'static str {
    if a > 10 && a / 2 < 0 {
        return \"never\";
    }
    if a == b { \"same\" } else if a < b { \"below\" } else { \"above\" }
}

fn main() {
    println!(\"{}\", compare(1, 2));
}
";

#[test]
fn json_gives_counts_cases_and_missed_branches_and_repeats() {
    let project = Project::new(&[("sign.rs", SIGN)]);
    let command = "sign.rs compare --format json --seed 3 --budget 5000";
    let report = json(&project.evolve(command).exits(0));
    assert_eq!(
        [&report["complexity"], &report["covered"], &report["total"]],
        [5, 6, 7]
    );
    assert!((3..5000).contains(&report["executions"].as_u64().unwrap()));
    assert_eq!(pairs(&report["findings"]), []);
    assert_says(&report["missed"].to_string(), "a > 10 && a / 2 < 0");
    let mut orders = std::collections::BTreeSet::new();
    for (input, output) in pairs(&report["cases"]) {
        let [a, b] = [0, 1].map(|place| input[place].parse::<i32>().unwrap());
        let expected = ["below", "same", "above"][(a.cmp(&b) as i8 + 1) as usize];
        assert_eq!(output, format!("{expected:?}"));
        assert!(a.abs() <= 12 && b.abs() <= 12, "{input:?} is not small");
        orders.insert(expected);
    }
    assert_eq!(orders.len(), 3);
    assert_eq!(json(&project.evolve(command).exits(0)), report);
}

#[test]
fn a_suite_is_replaced_only_by_force() {
    let project = Project::new(&[("sign.rs", SIGN), ("suite.rs", "// mine\n")]);
    let command =
        "sign.rs compare --budget 2000 --method lbtpb --sharing --marriage --out suite.rs";
    assert_says(&project.evolve(command).exits(2).stderr, "--force");
    assert_eq!(project.read("suite.rs"), "// mine\n");
    let outcome = project.evolve(&format!("{command} --force")).exits(0);
    assert_says(&outcome.stdout, "sign.rs:2");
    assert_says(&project.read("suite.rs"), "\"below\"");
}

#[test]
fn the_source_is_not_replaced_even_by_force() {
    let project = Project::new(&[("sign.rs", SIGN)]);
    project
        .evolve("sign.rs compare --out sign.rs --force")
        .exits(2);
    assert_eq!(project.read("sign.rs"), SIGN);
}

#[test]
fn code_that_compiles_plain_can_be_evolved() {
    let code = "
        fn coerces(name: Option<&str>, text: &String) -> bool { name == Some(text) }
        fn assigns(n: u8) -> u8 {
            let late;
            if n > 1 && { late = 2; true } { late } else { 0 }
        }
        fn both(text: String, n: u8) -> (bool, u8) { (coerces(Some(\"a\"), &text), assigns(n)) }";
    let project = Project::new(&[("awkward.rs", code)]);
    let outcome = project.evolve("awkward.rs both --budget 500 --format json");
    assert_eq!(pairs(&json(&outcome.exits(0))["findings"]), []);
}
