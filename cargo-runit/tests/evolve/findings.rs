//! Inputs that panic, hang or crash are reported, and the rest is still covered.

use crate::common::{assert_says, manifest};
use crate::support::{Project, json, pairs};

const MISBEHAVES: &str = "\
pub fn act(n: u8) -> u8 {
    match n {
        10 => panic!(\"ten is \\\"refused\\\"\"),
        20 => loop { std::hint::black_box(n); },
        30 => std::process::abort(),
        40 => std::process::exit(0),
        50 => { std::thread::sleep(std::time::Duration::from_secs(30)); 0 }
        60 => n * 5,
        70 => { println!(\"not JSON\"); 7 }
        _ => 1,
    }
}
";

#[test]
fn each_way_to_fail_is_found_and_the_suite_still_passes() {
    let project = Project::new(&[
        ("Cargo.toml", &manifest("misbehaves")),
        ("src/lib.rs", MISBEHAVES),
    ]);
    let outcome = project.evolve("src/lib.rs act --budget 2000 --format json --out tests/act.rs");
    let report = json(&outcome.exits(1));
    let mut findings = pairs(&report["findings"]);
    findings.sort();
    let inputs: Vec<_> = findings.iter().map(|(input, _)| &input[0]).collect();
    assert_eq!(inputs, ["10", "20", "30", "40", "50", "60"], "{report:#}");
    assert_says(&findings[0].1, "refused");
    assert_says(&findings[5].1, "overflow");
    assert_says(&report["cases"].to_string(), "\"70\"");
    assert_eq!([&report["covered"], &report["total"]], [5, 9], "{report:#}");
    project.cargo("test --test act").exits(0);
    project.replace("src/lib.rs", "n * 5", "n * 2");
    assert_says(
        &project.cargo("test --test act").exits(101).stdout,
        "FAILED",
    );
}

#[test]
fn a_huge_allocation_does_not_end_the_search() {
    let code = "pub fn table(size: usize) -> usize {
        let table = std::hint::black_box(vec![0u8; size]);
        if table.len() == 777 { 1 } else { 0 }
    }";
    let project = Project::new(&[("table.rs", code)]);
    let report = json(
        &project
            .evolve("table.rs table --budget 2000 --format json")
            .exits(1),
    );
    assert!(!pairs(&report["findings"]).is_empty());
    assert_eq!([&report["covered"], &report["total"]], [3, 3], "{report:#}");
}
