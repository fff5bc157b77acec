//! Each limit is named when it is met, and costs only the submission that meets it.

use std::io::Read;
use std::net::TcpListener;

use crate::support::{CATCHES_SUM, Course, Run, SUM_BUG, assert_says, roman_with, suite, uncached};

#[test]
fn size_depth_and_number_of_tests() {
    let (course, honest) = (Course::new(), suite(CATCHES_SUM));
    let padded = |size: usize| format!("{honest}{}", " ".repeat(size - honest.len()));
    let many = String::from_iter((0..5000).map(|at| format!("fn test_{at}(&self) {{}}\n")));
    let deep = format!(
        "const A: u8 = {}1{};",
        "(".repeat(100_000),
        ")".repeat(100_000)
    );
    course
        .submit_suite("at-the-limit", padded(1 << 20))
        .submit_suite("deep", format!("{honest}{deep}"))
        .submit_suite("large", padded((1 << 20) + 1))
        .submit_suite("many", suite(&(many + CATCHES_SUM)));
    let results = course.grade();
    assert_eq!(results["at-the-limit"].score, 5.0);
    for (id, limit) in [
        ("deep", "256 deep"),
        ("large", "1 MiB"),
        ("many", "5000 tests"),
    ] {
        assert_eq!(results[id].score, 0.0);
        assert_says(&results[id].tests().problems.text(), limit);
    }
}

#[test]
fn time_for_one_submission() {
    let course = Course::new();
    let sleep = "std::thread::sleep(std::time::Duration::from_secs(60));";
    let sleepers =
        String::from_iter((0..50).map(|at| format!("fn test_{at}(&self) {{ {sleep} }}")));
    course
        .set("[limits]\ntotal-time = 1.5")
        .submit_suite("honest", suite(CATCHES_SUM))
        .submit_suite("sleeps", suite(&sleepers))
        .submit_code("sleeps", roman_with("to_roman", sleep));
    let results = course.grade();
    let sleeps = &results["sleeps"];
    assert_says(&sleeps.tests().problems.text(), "all the time");
    assert_says(&format!("{:?}", sleeps.code().why_failed), "all the time");
    assert_eq!(results["honest"].score, 5.0);
}

#[test]
fn output_is_cut_and_cleaned() {
    let course = Course::new();
    let noisy = r#"
        fn test_floods(&self) {
            use std::io::Write;
            for _ in 0..100 { std::io::stdout().write_all(&vec![0xff; 1 << 20]).unwrap(); }
        }
        fn test_long_message(&self) { panic!("\x1b[2J\0{}", "é\n".repeat(100_000)); }
        fn test_long_line(&self) { panic!("{}", "é".repeat(1_000_000)); }
        fn test_many_failures(&self) { for n in 0..10_000 { self.assert_true(n < 0); } }"#;
    course.submit_suite("noisy", suite(&format!("{noisy}\n{CATCHES_SUM}")));
    let results = course.grade();
    let tests = results["noisy"].tests();
    assert_eq!(tests.caught, [SUM_BUG]);
    assert_eq!(tests.invalid.len(), 3, "{:?}", tests.invalid);
    for format in ["json", "table"] {
        let report = course.report(format);
        assert!(report.len() < 10_000, "{} bytes", report.len());
        assert!(!report.contains(['\x1b', '\0']) && !report.contains("\\u001b"));
    }
}

/// Confined code cannot start a child at all.
#[test]
fn a_child_of_trusted_code_does_not_outlive_the_run() {
    let course = Course::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let leaks = format!(
        r#"fn test_leaks(&self) {{
            let line = std::os::fd::OwnedFd::from(std::net::TcpStream::connect("{}").unwrap());
            let mut child = std::process::Command::new("sh");
            child.args(["-c", "sleep 60; echo outlived"]).stdout(line).spawn().unwrap();
        }}"#,
        listener.local_addr().unwrap()
    );
    course.submit_suite("leaks", uncached(&suite(&leaks)));
    let results = course.grader().arg("--trusted").run().results();
    assert!(results["leaks"].tests().invalid.is_empty(), "{results:#?}");

    listener.set_nonblocking(true).unwrap();
    let lines = Vec::from_iter(listener.incoming().map_while(Result::ok));
    assert!(!lines.is_empty());
    for mut line in lines {
        let mut heard = String::new();
        line.set_nonblocking(false).unwrap();
        line.read_to_string(&mut heard).unwrap();
        assert_eq!(heard, "");
    }
}
