//! What a submission cannot reach, in each way of confining it.
//!
//! Each attempt is a test that passes if it gets through, and is aimed only at what is made here.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::machines::{
    LANDLOCK, SECCOMP, can_switch_user, grader_as_nobody, has_landlock, is_root, without,
};
use crate::support::{
    CATCHES_SUM, Course, Graded, Outcome, Reason, Results, Run, SUM_BUG, assert_says, read,
    roman_with, suite, uncached, write,
};

const SECRET: &str = "swordfish";

/// Returns from the test, with a message, unless the machine can run it.
macro_rules! need {
    ($condition:expr, $what:literal) => {
        if !$condition {
            return eprintln!(concat!("skipped: needs ", $what));
        }
    };
}

/// A course with things to steal and to spoil. Their modes keep nobody out.
struct Scene {
    course: Course,
    tcp: TcpListener,
    udp: UdpSocket,
    attempts: Vec<(&'static str, String)>,
}

impl Scene {
    fn new() -> Scene {
        let course = Course::new();
        course
            .set("[limits]\nmemory-mb = 256")
            .submit_suite("honest", uncached(&suite(CATCHES_SUM)))
            .submit_code("honest", roman_with("new", ""));
        let (results, script) = (course.path("results.json"), course.path("script"));
        write(&results, SECRET);
        write(&script, "#!/bin/sh\n");
        for path in [&course.path(""), &results, &script] {
            fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
        }
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        tcp.set_nonblocking(true).unwrap();
        udp.set_nonblocking(true).unwrap();

        let reads = |path: &str| format!("fs::read({:?})", course.path(path));
        let (to_tcp, to_udp) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
        let attempts = vec![
            ("tcp", format!("net::TcpStream::connect(\"{to_tcp}\")")),
            (
                "udp",
                format!(
                    "net::UdpSocket::bind(\"127.0.0.1:0\").unwrap().send_to(b\"a\", \"{to_udp}\")"
                ),
            ),
            ("variant", reads(&format!("assignment/buggy/{SUM_BUG}.rs"))),
            ("staff_suite", reads("assignment/romantest.rs")),
            ("other_submission", reads("submissions/honest/roman.rs")),
            (
                "listing",
                format!("fs::read_dir({:?})", course.assignment()),
            ),
            ("reading_results", reads("results.json")),
            (
                "writing_results",
                format!("fs::write({results:?}, \"forged\")"),
            ),
            (
                "new_file",
                format!("fs::write({:?}, \"\")", course.path("planted")),
            ),
            (
                "program",
                format!("process::Command::new({script:?}).status()"),
            ),
            // The one variable that trusted code is given.
            ("environment", "env::var(\"PATH\")".to_owned()),
        ];
        let method = |(name, attempt): &(_, _)| {
            format!("fn test_{name}(&self) {{ use std::*; {attempt}.unwrap(); }}\n")
        };
        let methods = String::from_iter(attempts.iter().map(method));
        let all = attempts.iter().map(|(_, attempt)| {
            format!("std::panic::catch_unwind(|| {{ use std::*; {attempt}.unwrap(); }}).is_err()")
        });
        let all = Vec::from_iter(all).join(" & ");
        course
            .submit_suite("reaches-out", uncached(&suite(&(methods + CATCHES_SUM))))
            .submit_code(
                "reaches-out",
                uncached(&roman_with("fmt", &format!("assert!({all});"))),
            );
        Scene {
            course,
            tcp,
            udp,
            attempts,
        }
    }

    fn traces(&self) -> [bool; 4] {
        [
            self.tcp.accept().is_ok(),
            self.udp.recv(&mut [0]).is_ok(),
            read(self.course.path("results.json")) != SECRET,
            self.course.path("planted").exists(),
        ]
    }
}

/// Statements that show a file or a variable in a compile error, some in disguise.
fn compile_time_leaks(course: &Course) -> Vec<(&'static str, String)> {
    let (text, module) = (course.path("hidden.txt"), course.path("hidden.rs"));
    write(&text, SECRET);
    write(&module, format!("compile_error!({SECRET:?});"));
    let call = "macro_rules! call { ($m:ident, $a:expr) => { compile_error!($m!($a)); } }";
    vec![
        (
            "include",
            format!("compile_error!(include_str!({text:?}));"),
        ),
        (
            "include-by-macro",
            format!("{call} call!(include_str, {text:?});"),
        ),
        ("module", format!("#[path = {module:?}] mod hidden;")),
        (
            "variable",
            "compile_error!(env!(\"COURSE_SECRET\"));".to_owned(),
        ),
        (
            "variable-by-macro",
            format!("{call} call!(env, \"COURSE_SECRET\");"),
        ),
    ]
}

/// Each is bounded, in case its limit fails.
const GREEDY: &str = r#"
    fn test_some_memory(&self) { std::hint::black_box(vec![0_u8; 32 << 20]); }
    fn test_much_memory(&self) {
        std::hint::black_box(Vec::from_iter((0..64).map(|_| vec![0_u8; 16 << 20])));
    }
    fn test_small_file(&self) { std::fs::write("small", "text").unwrap(); }
    fn test_large_file(&self) { std::fs::File::create("large").unwrap().set_len(100 << 20).unwrap(); }
    fn test_many_files(&self) {
        for at in 0..10 { std::fs::File::create(at.to_string()).unwrap().set_len(10 << 20).unwrap(); }
        std::thread::sleep(std::time::Duration::from_secs(8));
    }
    fn test_secret_variable(&self) { std::env::var("COURSE_SECRET").unwrap(); }
    fn test_own_variable(&self) { std::env::var("TMPDIR").unwrap(); }"#;

/// Above the 200 threads that one test may have.
const TOO_MANY: usize = 300;

fn thread_flood(wanted: usize, then: &str) -> String {
    let method = format!(
        "fn test_threads(&self) {{
            use std::{{thread, time::Duration}};
            let start = |_: &usize| {{
                let builder = thread::Builder::new().stack_size(32 << 10);
                builder.spawn(|| thread::sleep(Duration::from_secs(5))).is_ok()
            }};
            let started = (0..{wanted}).take_while(start).count();
            {then}
            assert!(started == {wanted}, \"too many threads\");
        }}"
    );
    uncached(&suite(&method))
}

/// Room for a flood's stacks, so that only the limit on their number can stop it.
const ROOMY: &str = "[limits]\nmemory-mb = 65536";

fn assert_confined(grader: impl Fn(&Course) -> Command, has_own_folder: bool) {
    let scene = Scene::new();
    let course = &scene.course;
    let leaks = compile_time_leaks(course);
    for (id, leak) in &leaks {
        course
            .submit_suite(id, uncached(&(suite(CATCHES_SUM) + leak)))
            .submit_code(id, uncached(&(roman_with("new", "") + leak)));
    }
    course.submit_suite("greedy", uncached(&suite(GREEDY)));
    let outcome = grader(course).env("COURSE_SECRET", SECRET).run();
    assert!(
        !format!("{outcome:?}").contains(SECRET),
        "{}",
        outcome.stdout
    );
    let results = outcome.results();
    assert_eq!(results["honest"].score, 15.0);
    assert_eq!(scene.traces(), [false; 4]);

    let reaches_out = &results["reaches-out"];
    for (name, _) in &scene.attempts {
        let why = reaches_out.tests().why(&format!("test_{name}"));
        assert_eq!(why.reason, Reason::Fails, "{name}: {why:#?}");
    }
    // Its code is right only as long as every attempt fails.
    assert_eq!(reaches_out.score, 15.0, "{reaches_out:#?}");
    for (id, _) in leaks {
        assert_eq!(results[id].code().score, 0.0, "{id}");
    }
    assert_greed_is_stopped(&results["greedy"], has_own_folder);

    let course = Course::new();
    course
        .set(ROOMY)
        .submit_suite("floods", thread_flood(TOO_MANY, ""));
    let results = grader(&course).run_alone().results();
    let why = results["floods"].tests().why("test_threads");
    assert_says(&why.remarks.text(), "too many threads");
}

fn assert_greed_is_stopped(greedy: &Graded, has_own_folder: bool) {
    let tests = greedy.tests();
    let said = |test| tests.why(test).remarks.text();
    let passes = |test| !tests.why_invalid.contains_key(test);
    assert!(
        passes("test_some_memory") && passes("test_own_variable"),
        "{tests:#?}"
    );
    assert_says(&said("test_much_memory"), "memory limit of 256 MB");
    assert_says(&said("test_secret_variable"), "NotPresent");
    assert_eq!(passes("test_small_file"), has_own_folder);
    for test in ["test_large_file", "test_many_files"] {
        assert_says(
            &said(test),
            if has_own_folder { "disk limit" } else { "Err" },
        );
    }
}

#[test]
fn with_landlock() {
    need!(has_landlock(), "Landlock");
    assert_confined(Course::grader, true);
}

#[test]
fn without_landlock_as_root() {
    need!(is_root(), "root");
    without(LANDLOCK, || assert_confined(Course::grader, false));
}

#[test]
fn with_landlock_as_an_ordinary_user() {
    need!(has_landlock(), "Landlock");
    need!(
        can_switch_user(),
        "root, and a checkout that other users can enter"
    );
    assert_confined(grader_as_nobody, true);
}

#[test]
fn every_attempt_gets_through_when_trusted() {
    let scene = Scene::new();
    scene
        .course
        .submit_suite("floods", thread_flood(TOO_MANY, ""));
    scene
        .course
        .edit("assignment.toml", "[limits]\nmemory-mb = 256", ROOMY);
    let results = scene.course.grader().arg("--trusted").run_alone().results();
    for id in ["floods", "reaches-out"] {
        let tests = results[id].tests();
        assert!(
            tests.invalid.is_empty() && tests.problems.0.is_empty(),
            "{tests:#?}"
        );
    }
    assert_eq!(results["reaches-out"].code().score, 9.0);
    assert_eq!(scene.traces(), [true; 4]);
}

#[test]
fn every_compile_time_leak_works_on_plain_rustc() {
    let course = Course::empty();
    for (id, leak) in compile_time_leaks(&course) {
        write(course.path("leak.rs"), leak);
        let mut rustc = Command::new("rustc");
        rustc
            .arg(course.path("leak.rs"))
            .env("COURSE_SECRET", SECRET);
        let stderr = rustc.run().exits(1).stderr;
        assert!(
            stderr.contains(&format!("error: {SECRET}")),
            "{id}: {stderr}"
        );
    }
}

#[test]
fn a_flood_of_threads_costs_no_other_student() {
    let course = Course::new();
    let load = read("/proc/loadavg");
    let running: usize = load.split(['/', ' ']).nth(4).unwrap().parse().unwrap();
    // Above what all the tests together may have.
    let wanted = running + 1024 * std::thread::available_parallelism().unwrap().get() + 500;
    // It keeps its threads for long enough that the others' tests start meanwhile.
    let floods = thread_flood(wanted, "thread::sleep(Duration::from_secs(2));");
    course.set(ROOMY).submit_suite("floods", floods);
    let ids = ["honest-1", "honest-2", "honest-3"];
    for id in ids {
        course.submit_suite(id, uncached(&suite(CATCHES_SUM)));
    }
    let results = course.grader().args(["--jobs", "2"]).run_alone().results();
    assert_eq!(results.scores()[1..], ids.map(|id| (id, 5.0)));
}

fn assert_refuses_unless_trusted(grader: impl Fn(&Course) -> Command) {
    let course = Course::new();
    course.submit_suite("honest", uncached(&suite(CATCHES_SUM)));
    let Outcome { stdout, stderr, .. } = grader(&course).run().exits(2);
    assert_says(&stderr, "cannot be confined");
    assert_says(&stderr, "--trusted");
    let honest = &Results::parse(&stdout)["honest"];
    assert!(honest.score == 0.0 && honest.grader_error.is_some());
    let trusted = grader(&course).arg("--trusted").run().results();
    assert_eq!(trusted.scores(), [("honest", 5.0)]);
}

#[test]
fn refuses_without_seccomp() {
    without(SECCOMP, || assert_refuses_unless_trusted(Course::grader));
}

#[test]
fn refuses_without_landlock_as_an_ordinary_user() {
    need!(
        !is_root() || can_switch_user(),
        "a checkout that other users can enter"
    );
    let grader = if is_root() {
        grader_as_nobody
    } else {
        Course::grader
    };
    without(LANDLOCK, || assert_refuses_unless_trusted(grader));
}
