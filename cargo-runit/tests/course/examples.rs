//! The example assignments give the scores that their sample submissions are named for.

use crate::support::{Course, Reason, Run, assert_says, example, grade, read, repository, runit};

#[test]
fn roman_class_as_a_table() {
    let assignment = example("roman-assignment");
    let mut command = runit("grade");
    command.arg(&assignment).arg(assignment.join("submissions"));
    assert_eq!(
        command.run().exits(0).stdout,
        "\
Submission           Score  Bugs caught  Invalid tests  Staff tests  Notes
full-marks           24/24          7/7              0        10/10
pins-the-error-text  13/24          2/7              1         9/10

Add --details to see which test caught which bug.
"
    );
}

#[test]
fn examples_have_no_defects() {
    for name in ["roman-assignment", "graph-assignment"] {
        let outcome = runit("check").arg(example(name)).run().exits(0);
        assert_says(&outcome.stdout, "defects: 0");
    }
}

#[test]
fn graphtest_and_the_solution_earn_full_marks() {
    let course = Course::empty();
    let own = |path| read(repository().join(path));
    course
        .submit("staff/graphtest.rs", own("graph-tests/src/graphtest.rs"))
        .submit("staff/graph.rs", own("graph/src/graph.rs"));
    let mut command = grade(&example("graph-assignment"), &course.submissions());
    let results = command.run().results();
    let staff = &results["staff"];
    assert_eq!((staff.score, staff.max_score), (70.0, 70.0), "{staff:#?}");
    assert!(staff.tests().invalid.is_empty(), "{staff:#?}");
    assert!(results.bugs.len() >= 48);
    assert!(results.bugs.iter().all(|bug| bug.hint.is_some()));
}

#[test]
fn graph_samples() {
    let course = Course::empty();
    for id in ["pins-the-shortest-path", "syntax-error", "thorough"] {
        for file in ["graph.rs", "graphtest.rs"] {
            let path = format!("{id}/{file}");
            let text = read(example("graph-assignment/submissions").join(&path));
            course.submit(&path, text);
        }
    }
    let mut command = grade(&example("graph-assignment"), &course.submissions());
    let results = command.run().results();
    // All three graphs are right, for 30. The suites catch bugs that weigh 6, 0 and 68 of 78.
    assert_eq!(
        results.scores(),
        [
            ("pins-the-shortest-path", 33.08),
            ("syntax-error", 30.0),
            ("thorough", 64.87)
        ]
    );

    let pins = results["pins-the-shortest-path"].tests();
    assert_eq!(pins.invalid.len(), 4, "{pins:#?}");
    for (test, freedom) in [
        ("test_path_is_the_shortest", "not only the shortest"),
        ("test_path_across_a_square_goes_through_b", "any of them"),
        ("test_path_to_itself_is_one_node", "find_path(v, v)"),
        ("test_errors_for_nodes_and_edges_differ", "any GraphError"),
    ] {
        let why = pins.why(test);
        assert_eq!(why.reason, Reason::PinsOneAnswer, "{test}: {why:#?}");
        assert_says(why.freedom.as_ref().unwrap(), freedom);
    }
}
