//! The Gradescope zip, and its two scripts in a tree laid out as Gradescope's is.

use std::fs::{self, File};
use std::process::Command;

use zip::ZipArchive;

use crate::autograders::Gradescope;
use crate::machines::{LANDLOCK, is_root, without};
use crate::support::{
    Course, Run, assert_says, example, grade, lasting, read, runit, uncached, write,
};

/// Unpacks an example's bundle into `source`.
fn unpacked(assignment: &str) -> Course {
    let tree = Course::empty();
    runit("bundle")
        .arg(example(assignment))
        .arg("--out")
        .arg(tree.path("autograder.zip"))
        .run()
        .exits(0);
    let mut zip = ZipArchive::new(File::open(tree.path("autograder.zip")).unwrap()).unwrap();
    assert!(
        zip.file_names()
            .all(|name| !name.unwrap().starts_with("assignment/submissions"))
    );
    zip.extract(tree.path("source")).unwrap();
    tree
}

#[test]
fn the_bundled_assignment_stands_alone_and_gives_the_same_grades() {
    let (tree, class) = (
        unpacked("roman-assignment"),
        example("roman-assignment/submissions"),
    );
    let bundled = grade(&tree.path("source/assignment"), &class)
        .run()
        .results();
    assert_eq!(
        bundled,
        grade(&example("roman-assignment"), &class).run().results()
    );
}

#[test]
#[ignore = "builds the grader from source, which takes minutes"]
fn the_scripts_grade_a_submission_with_and_without_landlock() {
    let tree = unpacked("graph-assignment");
    let script = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(tree.path(""))
            .env("AUTOGRADER", tree.path(""));
        command
            .env("CARGO_TARGET_DIR", lasting("bundled-grader"))
            .run()
    };
    script("bash", &["source/setup.sh"]).exits(0);
    fs::copy(
        tree.path("source/run_autograder"),
        tree.path("run_autograder"),
    )
    .unwrap();
    let submit = || {
        for file in ["graph.rs", "graphtest.rs"] {
            let text = read(example("graph-assignment/submissions/thorough").join(file));
            write(tree.path("submission").join(file), uncached(&text));
        }
        let start = std::time::Instant::now();
        let outcome = script(tree.path("run_autograder").to_str().unwrap(), &[]);
        eprintln!("run_autograder took {:.1?}", start.elapsed());
        (
            outcome,
            serde_json::from_str::<Gradescope>(&read(tree.path("results/results.json"))).unwrap(),
        )
    };
    let mut runs = vec![submit()];
    runs.extend(is_root().then(|| without(LANDLOCK, submit)));
    for (outcome, result) in runs {
        assert!(
            !outcome.exits(0).stderr.contains("Building"),
            "setup.sh has built everything"
        );
        assert_eq!(result.score, 64.87);
    }

    fs::remove_file(tree.path("source/bin/cargo-runit")).unwrap();
    let (_, result) = submit();
    assert_eq!(result.score, 0.0);
    assert_says(&result.output, "The grader failed");
}
