//! The staff report in a real browser. These need `chromium` on PATH, so they run only when asked:
//! `cargo test -p cargo-runit --test browser -- --ignored --nocapture`.
#![cfg(unix)]

mod chromium;

use std::process::Command;

use chromium::Browser;
use serde_json::{Value, json};

const IDS: &str = "#roster tbody button";

/// A submission that catches the first `caught` of `bugs` bugs, for a point each.
fn submission(id: &str, caught: usize, bugs: usize) -> Value {
    let names: Vec<_> = (0..bugs).map(|bug| format!("bug_{bug}")).collect();
    let by = |bug: &String| (bug.clone(), json!(format!("test_for_{bug}")));
    json!({"id": id, "score": caught, "max_score": bugs, "tests": {
        "score": caught, "max_score": bugs, "caught": names[..caught], "missed": names[caught..],
        "caught_by": Value::Object(names[..caught].iter().map(by).collect()),
        "invalid": [], "why_invalid": {}, "problems": [],
    }})
}

fn implementation(failed: &str, remark: &str) -> Value {
    json!({"score": 0, "max_score": 0, "passed": [], "failed": [failed],
        "why_failed": {failed: [{"message": remark}]}, "problems": []})
}

fn open(submissions: &[Value], bugs: usize) -> Browser {
    let bug = |at| json!({"name": format!("bug_{at}"), "hint": format!("hint {at}"), "points": 1});
    let bugs: Vec<_> = (0..bugs).map(bug).collect();
    let results =
        json!({"version": 1, "assignment": "Graph", "bugs": bugs, "submissions": submissions});
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("results.json"), results.to_string()).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_cargo-runit"))
        .args(["runit", "merge", "results.json", "--out", "report.html"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let page = folder.path().join("report.html");
    assert!(page.exists(), "{output:?}");
    let mut browser = Browser::start();
    browser.open(&page);
    browser
}

fn small_class() -> Browser {
    let crashed =
        json!({"id": "crashed", "score": 0, "max_score": 10, "grader_error": "disk full"});
    let mut middling = submission("middling", 9, 10);
    middling["students"] = json!([{"name": "Accénted Name"}]);
    open(
        &[
            submission("weak", 2, 10),
            crashed,
            submission("best", 10, 10),
            middling,
        ],
        10,
    )
}

fn assert_quiet_and_offline(page: &Browser) {
    for event in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert_eq!(page.events(event), Vec::<&Value>::new());
    }
    let requests = page.events("Network.requestWillBeSent");
    assert_eq!(requests.len(), 1, "more than the page itself: {requests:?}");
}

#[test]
#[ignore = "needs Chromium"]
fn what_was_not_graded_sorts_last_and_is_in_no_statistic() {
    let mut page = small_class();
    assert_eq!(page.texts(IDS), ["best", "crashed", "middling", "weak"]);
    page.click("#roster th:nth-child(2) button");
    assert_eq!(page.texts(IDS), ["weak", "middling", "best", "crashed"]);
    page.click("#roster th:nth-child(2) button");
    assert_eq!(page.texts(IDS), ["best", "middling", "weak", "crashed"]);
    assert_eq!(page.texts("[aria-sort=descending]"), ["Score"]);
    assert_eq!(page.texts("#figures dd"), ["7", "9", "2", "10", "10"]);
    assert_eq!(
        page.texts("#missed li:first-child > *"),
        ["bug_9", "2", "hint 9", ""]
    );
    assert_eq!(
        page.texts("#roster .bad"),
        ["Not graded: the grader failed"]
    );
    assert_quiet_and_offline(&page);
}

#[test]
#[ignore = "needs Chromium"]
fn the_overview_filters_the_table() {
    let mut page = small_class();
    page.click("#missed button");
    assert_eq!(page.texts(IDS), ["middling", "weak"]);
    page.click(".histogram button:last-child");
    assert_eq!(page.texts(IDS), ["best", "middling"]);
    page.click("#warning button");
    assert_eq!(page.texts(IDS), ["crashed"]);
    page.click("#clear");
    assert_eq!(page.texts(IDS).len(), 4);
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_is_enough() {
    let mut page = small_class();
    page.tab_to("#missed button");
    page.press("ArrowDown");
    page.press("Enter");
    assert_eq!(page.texts(IDS), ["weak"]);
    page.tab_to("#clear");
    page.press("Enter");
    for key in ["/", "a", "c", "c", "e", "n"] {
        page.press(key);
    }
    assert_eq!(page.texts(IDS), ["middling"]);
    page.tab_to("#roster th:nth-child(2) button");
    page.press("Enter");
    assert_eq!(page.texts("[aria-sort]"), ["Score"]);
    page.tab_to(IDS);
    page.press("Enter");
    assert_eq!(page.texts("dialog[open] td")[0], "Caught by test_for_bug_0");
    page.press("Escape");
    assert!(page.texts("dialog[open]").is_empty());
    assert_eq!(page.eval("document.activeElement.textContent"), "middling");
}

#[test]
#[ignore = "needs Chromium"]
fn markup_from_students_stays_text() {
    let text =
        "</script><script>window.ran=1</script><!--<script><img src=x onerror='ran=1'>\"&lt;";
    let mut graded = submission(text, 1, 1);
    graded["students"] = json!([{"name": text}]);
    graded["tests"]["caught_by"]["bug_0"] = json!(text);
    graded["tests"]["why_invalid"] =
        json!({text: {"reason": "fails", "on": "solution", "remarks": [{"message": text}]}});
    graded["tests"]["problems"] = json!([{"message": text}]);
    graded["implementation"] = implementation("staff_test", text);
    let mut page = open(&[graded], 1);
    page.click(IDS);
    for place in [IDS, "#invalid button", "#detail-title", "#detail p"] {
        assert_eq!(page.texts(place), [text], "{place}");
    }
    assert_eq!(page.texts("#detail pre"), [text; 3]);
    assert_eq!(
        page.eval("[typeof ran, document.images.length, document.scripts.length]"),
        json!(["undefined", 0, 2])
    );
    assert_quiet_and_offline(&page);
    let markup = "try { document.body.innerHTML = '<b>'; 'allowed' } catch { 'refused' }";
    assert_eq!(page.eval(markup), "refused");
}

#[test]
#[ignore = "needs Chromium"]
fn an_assignment_with_one_part_shows_only_that_part() {
    let headings = small_class().texts("#overview h2");
    assert_eq!(
        headings,
        [
            "Score distribution",
            "Bugs most missed",
            "Most common invalid tests"
        ]
    );
    let code = implementation("staff_test", "a check failed");
    let mut page = open(
        &[json!({"id": "code-only", "score": 0, "max_score": 0, "implementation": code})],
        0,
    );
    assert_eq!(
        page.texts("#overview h2"),
        ["Score distribution", "Staff tests most failed"]
    );
    assert_eq!(
        page.texts("#roster thead th"),
        ["Submission", "Score", "Staff tests"]
    );
    page.click(IDS);
    assert_eq!(page.texts("#detail pre"), ["a check failed"]);
    assert_quiet_and_offline(&page);
}

#[test]
#[ignore = "needs Chromium"]
fn a_thousand_students_can_all_be_reached() {
    let ids: Vec<_> = (0..1000).map(|at| format!("student-{at}")).collect();
    let student = |(at, id): (usize, &String)| submission(id, at % 61, 60);
    let mut page = open(&ids.iter().enumerate().map(student).collect::<Vec<_>>(), 60);
    let painted = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(Math.round(performance.now())))))";
    println!(
        "1,000 students x 60 bugs: drawn {} ms after navigation began",
        page.eval(painted)
    );
    assert_eq!(page.texts("td.caught, td.missed").len(), 50 * 60);
    let mut seen = Vec::new();
    for _ in 0..20 {
        seen.extend(page.texts(IDS));
        page.click("#next");
    }
    assert_eq!(seen, ids);
    assert_quiet_and_offline(&page);
}
