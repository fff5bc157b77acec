//! The formats that programs read.

use serde_json::{Value, json};

use crate::specimens;

#[test]
#[cfg(unix)]
fn json_is_libtests_event_lines() {
    let ran = specimens(
        "output::print test_ignored -Z unstable-options --format=json --nocapture --test-threads 1",
    );
    let events: Vec<Value> = ran
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let kinds: Vec<_> = events
        .iter()
        .map(|event| event["event"].as_str().unwrap())
        .collect();
    assert_eq!(
        kinds.join(" "),
        "started started ignored started ok started failed started ok failed"
    );
    assert_eq!(
        events[0],
        json!({"type": "suite", "event": "started", "test_count": 4})
    );
    assert_eq!(events[6]["name"], "output::print::test_every_way_fail");
    assert!(
        events[6]["stdout"]
            .as_str()
            .unwrap()
            .contains("self.assert_true(false);")
    );
    assert_eq!(
        (&events[9]["passed"], &events[9]["failed"]),
        (&json!(2), &json!(1))
    );
}

#[test]
#[cfg(unix)]
fn junit_stays_valid_whatever_tests_print() {
    let ran = specimens("output::print test_abort test_ignored --format junit --color always");
    let document = roxmltree::Document::parse(&ran.out).unwrap();
    let totals = ["tests", "failures", "errors"]
        .map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(totals, ["5", "1", "1"]);
    let find = |tag| {
        document
            .descendants()
            .find(|node| node.has_tag_name(tag))
            .unwrap()
    };
    assert!(
        find("failure")
            .text()
            .unwrap()
            .contains("bad \u{fffd}\u{fffd} red <a href=\"]]>\">&")
    );
    assert_eq!(find("error").attribute("message"), Some("aborted"));
    assert_eq!(
        find("skipped").parent().unwrap().attribute("name"),
        Some("test_ignored_fail")
    );
}
