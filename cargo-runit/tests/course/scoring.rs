//! How verdicts become points, and how they are reported.

use crate::support::{
    CATCHES_SUM, Course, DISPLAY_BUG, Results, Run, SUM_BUG, assert_says, read, roman_with, runit,
    suite, write,
};

fn wrong_sum() -> String {
    roman_with("checked_add", "if other.value == 1 { return Some(self); }")
}

#[test]
fn points_are_split_evenly() {
    let course = Course::new();
    course
        .submit_suite("both", suite(CATCHES_SUM))
        .submit_code("both", wrong_sum());
    let results = course.grade();
    let both = &results["both"];
    assert_eq!(results.version, 1);
    assert_eq!((both.score, both.max_score), (14.0, 20.0));
    assert_eq!((both.tests().score, both.code().score), (5.0, 9.0));
    assert_eq!(both.tests().caught, [SUM_BUG]);
    assert_eq!(both.tests().missed, [DISPLAY_BUG]);
    assert_eq!(both.tests().caught_by[SUM_BUG], "test_sum");
    assert_eq!(both.code().failed, ["test_sum_stays_in_range"]);
}

#[test]
fn weights_share_out_the_points_and_hints_run_on() {
    let course = Course::new();
    course
        .edit(
            &format!("buggy/{SUM_BUG}.rs"),
            "has a numeral.\n",
            "has a numeral.\n//! Try large ones.\n//! weight: 3\n",
        )
        .edit(&format!("buggy/{DISPLAY_BUG}.rs"), "hint: ", "")
        .set("[implementation.weights]\ntest_sum_stays_in_range = 2\ntest_pairs_subtract = 0")
        .submit_suite("both", suite(CATCHES_SUM))
        .submit_code("both", wrong_sum());
    let results = course.grade();
    let bugs = results.bugs.iter();
    assert_eq!(
        Vec::from_iter(bugs.map(|bug| (bug.name.as_str(), bug.points, bug.hint.as_deref()))),
        [
            (DISPLAY_BUG, 2.5, None),
            (
                SUM_BUG,
                7.5,
                Some("Not every sum has a numeral. Try large ones.")
            )
        ]
    );
    let both = &results["both"];
    assert_eq!((both.tests().score, both.code().score), (7.5, 8.0));
}

#[test]
fn either_part_may_be_left_out() {
    for (part, score) in [
        ("[tests]\nfile = \"romantest.rs\"\npoints = 10\n", 9.0),
        ("[implementation]\nfile = \"roman.rs\"\npoints = 10\n", 5.0),
    ] {
        let course = Course::new();
        course
            .edit("assignment.toml", part, "")
            .submit_suite("both", suite(CATCHES_SUM))
            .submit_code("both", wrong_sum());
        let both = &course.grade()["both"];
        assert_eq!((both.score, both.max_score), (score, 10.0));
        assert_ne!(both.tests.is_some(), both.implementation.is_some());
    }
}

#[test]
fn a_missing_pledge_is_reported_and_not_scored() {
    let course = Course::new();
    let pledged = suite(CATCHES_SUM) + "// This is my\n// own work.";
    course
        .edit(
            "assignment.toml",
            "name =",
            "pledge = \"This is my own work.\"\nname =",
        )
        .submit_suite("pledged", pledged)
        .submit_suite("unpledged", suite(CATCHES_SUM));
    let results = course.grade();
    assert_eq!(results.scores(), [("pledged", 5.0), ("unpledged", 5.0)]);
    assert!(results["pledged"].missing_pledge.is_empty());
    assert_eq!(results["unpledged"].missing_pledge, ["romantest.rs"]);
}

#[test]
fn a_method_name_in_two_suites_is_written_with_its_suite() {
    let course = Course::new();
    let other = "#[derive(Default)] struct Other; impl TestSuite for Other {}
        #[runit::suite] impl Other { fn test_sum(&self) { self.assert_true(false); } }";
    course.submit_suite("two-suites", suite(CATCHES_SUM) + other);
    let results = course.grade();
    let tests = results["two-suites"].tests();
    assert_eq!(tests.caught_by[SUM_BUG], "RomanTest::test_sum");
    assert_eq!(tests.invalid, ["Other::test_sum"]);
}

#[test]
fn the_table_for_one_student_shows_which_test_caught_which_bug() {
    let course = Course::new();
    course
        .submit_suite("both", suite(CATCHES_SUM))
        .submit_code("both", wrong_sum());
    let table = course.report("table");
    assert_says(
        &table,
        "\
Bug                       Caught by
displays_in_lower_case    (missed)
sum_stops_at_the_largest  test_sum
",
    );
    assert_says(&table, "test_sum_stays_in_range does not pass");
}

#[test]
fn details_show_the_same_for_a_class() {
    let course = Course::new();
    course
        .submit_suite("first", suite(CATCHES_SUM))
        .submit_suite("second", suite(CATCHES_SUM));
    assert!(!course.report("table").contains("test_sum"));
    let mut command = runit("grade");
    command.args([course.assignment(), course.submissions()]);
    let table = command.arg("--details").run().exits(0).stdout;
    assert_eq!(table.matches("Caught by").count(), 2, "{table}");
}

#[test]
fn out_takes_the_place_of_stdout() {
    let course = Course::new();
    course.submit_suite("honest", suite(CATCHES_SUM));
    let out = course.path("new/results.json");
    let outcome = course.grader().arg("--out").arg(&out).run().exits(0);
    assert_eq!(outcome.stdout, "");
    assert_eq!(Results::parse(&read(out)), course.grade());
}

#[test]
fn a_grader_that_fails_still_writes_a_result_and_takes_the_blame() {
    let course = Course::new();
    course.submit_suite("honest", suite(CATCHES_SUM));
    let (file, out) = (course.path("not-a-folder"), course.path("results.json"));
    write(&file, "");
    for variable in ["RUNIT_CACHE", "TMPDIR"] {
        write(&out, "an earlier report");
        let mut command = course.grader();
        command.env(variable, &file).arg("--out").arg(&out);
        assert_says(&command.run().exits(2).stderr, variable);
        let honest = &Results::parse(&read(&out))["honest"];
        assert_eq!(honest.score, 0.0);
        assert_says(honest.grader_error.as_ref().unwrap(), variable);
    }
}

#[test]
fn a_variant_that_does_not_compile_is_never_a_catch() {
    let course = Course::new();
    course
        .put(
            "buggy/broken.rs",
            "pub fn to_roman(n: u32) -> Option<String> { n }",
        )
        .submit_suite("honest", suite(CATCHES_SUM));
    let outcome = course.grader().run().exits(2);
    assert_says(&outcome.stderr, "buggy/broken.rs does not compile");
    let honest = &Results::parse(&outcome.stdout)["honest"];
    assert!(honest.score == 0.0 && honest.grader_error.is_some());
}

#[test]
fn a_property_is_graded_like_any_other_test() {
    let course = Course::new();
    let properties = "
        fn test_sums(&self, source: &mut runit::Source) {
            let [a, b] = [(); 2].map(|()| source.range(1..=MAX));
            let sum = Numeral::new(a).unwrap().checked_add(Numeral::new(b).unwrap());
            self.assert_true(sum.is_some() == (a + b <= MAX));
        }
        fn test_wrong(&self, n: u32) { self.assert_true(to_roman(n).is_none()); }";
    let results = course.submit_suite("generates", suite(properties)).grade();
    assert_eq!(results["generates"].tests().caught, [SUM_BUG]);
    assert_says(
        &results["generates"]
            .tests()
            .why("test_wrong")
            .remarks
            .text(),
        "with n = 1",
    );
}

#[test]
fn rows_take_their_methods_weight_and_full_marks_are_exact() {
    let course = Course::new();
    let staff = "#[row(1)] #[row(2)] fn test_add(&self, n: u32) { let n = Numeral::new(n).unwrap(); \
                 self.assert_true(n.checked_add(n) != Some(n)); } fn test_new(&self) { self.assert_true(Numeral::new(0).is_none()); }";
    course
        .put("romantest.rs", suite(staff))
        .edit(
            "assignment.toml",
            "roman.rs\"\npoints = 10",
            "roman.rs\"\npoints = 0.1",
        )
        .set("[implementation.weights]\ntest_add = 1.5\ntest_new = 0")
        .submit_code("right", roman_with("checked_add", ""))
        .submit_code("wrong", wrong_sum());
    let results = course.grade();
    // In floating point, 0.1 * 3 / 3 is more than 0.1.
    assert_eq!(results["right"].code().score, 0.1);
    assert_eq!(results["wrong"].code().failed, ["test_add::row_1"]);
    assert!((results["wrong"].code().score - 0.05).abs() < 1e-9);

    course.edit("assignment.toml", "test_new", "test_now");
    let outcome = course.grader().run().exits(2);
    assert_says(&outcome.stdout, "`test_now`, which is not a staff test");
}

#[test]
fn a_skip_earns_nothing() {
    let course = Course::new();
    let skips_on_the_bug = "fn test_sum(&self) { let n = Numeral::new(2000).unwrap(); \
                            if n.checked_add(n).is_some() { runit::skip(\"odd sum\"); } }";
    course
        .put("romantest.rs", suite(skips_on_the_bug))
        .submit_suite(
            "skips",
            suite(&format!(
                "{skips_on_the_bug} fn test_never(&self) {{ runit::skip(\"later\"); }}"
            )),
        )
        .submit_code(
            "skips",
            roman_with(
                "checked_add",
                "if other.value == 2000 { return Some(self); }",
            ),
        );
    let results = course.grade();
    assert_eq!(results["skips"].score, 0.0);
    assert_eq!(results["skips"].tests().invalid, ["test_never"]);

    course.put(
        "romantest.rs",
        suite("fn test_never(&self) { runit::skip(\"later\"); }"),
    );
    assert_says(&course.check().exits(1).stdout, "test_never");
}

#[test]
fn a_suite_is_not_run_without_its_setup() {
    let course = Course::new();
    course.submit_suite(
        "hook",
        suite(&format!("fn setup_suite(&self) {{}}\n{CATCHES_SUM}")),
    );
    assert_eq!(course.grade()["hook"].score, 0.0);
    assert_says(&course.report("json"), "write `fn setup_suite()`");
}
