//! `--shard` and `merge`.

use std::path::PathBuf;

use crate::support::{CATCHES_SUM, Course, Outcome, Run, assert_says, read, runit, suite, write};

fn shard(course: &Course, which: &str) -> PathBuf {
    let out = course.path(&format!("{}.json", which.replace('/', "-")));
    course
        .grader()
        .args(["--shard", which, "--out"])
        .arg(&out)
        .run()
        .exits(0);
    out
}

fn merge(files: &[&PathBuf]) -> Outcome {
    runit("merge").args(files).args(["--format", "json"]).run()
}

fn class() -> Course {
    let course = Course::new();
    for id in ["a", "c", "e"] {
        course.submit_suite(id, suite(CATCHES_SUM));
    }
    course.submit_suite("b", "").submit_suite("d", "");
    course
}

#[test]
fn merged_shards_equal_one_run() {
    let course = class();
    let whole = course.report("json");
    let [first, second] = ["1/2", "2/2"].map(|which| shard(&course, which));
    assert_eq!(
        crate::support::Results::parse(&read(&second)).scores(),
        [("b", 0.0), ("d", 0.0)]
    );
    assert_eq!(merge(&[&second, &first]).exits(0).stdout, whole);
    let more_than_students: Vec<_> = (1..=6)
        .map(|number| shard(&course, &format!("{number}/6")))
        .collect();
    assert_eq!(
        merge(&more_than_students.iter().collect::<Vec<_>>())
            .exits(0)
            .stdout,
        whole
    );
}

#[test]
fn a_merge_that_would_lose_or_mix_grades_is_refused() {
    let course = class();
    let [first, second, third] = ["1/2", "2/2", "1/3"].map(|which| shard(&course, which));
    assert_says(&merge(&[&first]).exits(2).stderr, "shard 2/2 is missing");
    assert_says(
        &merge(&[&first, &second, &second]).exits(2).stderr,
        "\"b\" is in more than one file",
    );
    assert_says(
        &merge(&[&third, &second]).exits(2).stderr,
        "not shards of one class",
    );
    write(
        &third,
        read(&first).replace("\"version\": 1", "\"version\": 2"),
    );
    assert_says(
        &merge(&[&third]).exits(2).stderr,
        "needs a newer cargo-runit",
    );
    course.edit("assignment.toml", "points = 10\n\n", "points = 20\n\n");
    assert_says(
        &merge(&[&first, &shard(&course, "2/2")]).exits(2).stderr,
        "different assignments",
    );
    assert_says(
        &course
            .grader()
            .args(["--shard", "0/2"])
            .run()
            .exits(2)
            .stderr,
        "K from 1 to N",
    );
}
