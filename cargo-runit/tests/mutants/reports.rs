//! The JSON and HTML reports.

use crate::common::{assert_says, read};
use crate::support::{Package, Report};
use std::collections::HashSet;

const SOURCE: &str = "// <script>alert(1)</script>
pub fn twice(a: u8) -> u8 { /* é */ a + a }
#[test] fn four() { assert_eq!(twice(2), 4); }
#[test] fn elsewhere() {}
";

#[test]
fn json_is_strykers_report() {
    let package = Package::library(SOURCE);
    package.mutants(&["--out", "report.json"]).exits(1);
    let report = Report(serde_json::from_str(&read(package.path().join("report.json"))).unwrap());
    let json = &report.0;
    assert_eq!(json["schemaVersion"], "2");
    let threshold = |name: &str| json["thresholds"][name].as_u64().unwrap();
    assert!(threshold("low") <= threshold("high") && threshold("high") <= 100);
    let file = &json["files"]["src/lib.rs"];
    assert_eq!(file["language"], "rust");
    assert_eq!(file["source"], SOURCE);

    let test_files = json["testFiles"].as_object().unwrap().values();
    let mut tests = test_files.flat_map(|file| file["tests"].as_array().unwrap());
    let four = &tests.find(|test| test["name"] == "four").unwrap()["id"];
    let mut ids = HashSet::new();
    for mutant in file["mutants"].as_array().unwrap() {
        assert!(ids.insert(mutant["id"].as_str().unwrap()));
        assert!(mutant["mutatorName"].is_string());
        assert_eq!(mutant["coveredBy"], serde_json::json!([four]));
        let killers = mutant["killedBy"].as_array().unwrap();
        assert_eq!(killers.contains(four), mutant["status"] == "Killed");
    }
    assert_eq!(ids.len(), 4);
    report
        .has("é */ a - a }", "Killed")
        .has("é */ a * a }", "Survived");
}

#[test]
fn html_keeps_the_source_as_text() {
    let package = Package::library(SOURCE);
    package.mutants(&["--out", "report.html"]).exits(1);
    let page = read(package.path().join("report.html"));
    assert_says(&page.to_lowercase(), "<!doctype html>");
    assert_says(&page, "alert(1)");
    assert!(!page.contains("<script>alert") && !page.contains("alert(1)</script>"));
}

#[test]
fn json_columns_count_an_emoji_as_javascript_does() {
    Package::library("pub fn twice(a: u8) -> u8 { /* 🦀 */ a + a }\n#[test] fn four() { assert_eq!(twice(2), 4); }")
        .report(&[])
        .has("🦀 */ a - a }", "Killed");
}
