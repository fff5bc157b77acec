//! When and where tests run: once-only setup, serial suites, skips, order and stopping early.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, path::Path};

use crate::{PROGRAM, Ran, command, finish, installed};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Runner {
    Main,
    Libtest,
    Nextest,
}

struct Diary {
    ran: Ran,
    entries: String,
    processes: usize,
}

fn runners() -> Vec<Runner> {
    let nextest = installed(env!("CARGO"), &["nextest", "--version"]).then_some(Runner::Nextest);
    [Runner::Main, Runner::Libtest]
        .into_iter()
        .chain(nextest)
        .collect()
}

fn diary(runner: Runner, args: &str, variables: &[(&str, &str)]) -> Diary {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let name = format!(
        "diary-{}-{}",
        std::process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    );
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, "").unwrap();
    let (program, start) = match runner {
        Runner::Main => (PROGRAM, "--ignored"),
        Runner::Libtest => (env!("CARGO"), "test -p specimens --lib -- --ignored"),
        Runner::Nextest => (
            env!("CARGO"),
            "nextest run -p specimens --lib --run-ignored only",
        ),
    };
    let args = start.split(' ').chain(args.split(' '));
    let ran = finish(
        command(program)
            .args(args)
            .env("DIARY", &path)
            .envs(variables.iter().copied()),
    );
    let text = fs::read_to_string(&path).unwrap();
    fs::remove_file(path).unwrap();
    let (entries, processes): (Vec<_>, BTreeSet<_>) =
        text.lines().filter_map(|line| line.split_once(' ')).unzip();
    Diary {
        entries: entries.join(" "),
        processes: processes.len(),
        ran,
    }
}

#[test]
fn a_suite_is_opened_and_closed_once_for_each_process() {
    for runner in runners() {
        let diary = diary(runner, "diary::once --test-threads 4", &[]);
        assert_eq!(diary.ran.code, Some(0), "{runner:?}: {}", diary.ran.out);
        let expected = match runner {
            Runner::Nextest => ("open test close open test close", 2),
            _ => ("open test test close", 1),
        };
        assert_eq!((&*diary.entries, diary.processes), expected, "{runner:?}");
    }
}

#[test]
fn the_teardown_runs_whatever_goes_wrong() {
    let situations = [
        ("test fails", "open test test close", "1 of 1 check failed"),
        ("test crashes", "open test close open test close", "aborted"),
        (
            "setup exits",
            "open close",
            "test_second    called exit(3) in setup_suite",
        ),
        (
            "teardown exits",
            "open test test close",
            "called exit(4) in teardown_suite",
        ),
        ("teardown exits", "open test test close", "last words"),
        ("setup panics", "open close", "panicked in setup_suite"),
        (
            "teardown panics",
            "open test test close",
            "panicked in teardown_suite",
        ),
    ];
    for runner in [Runner::Main, Runner::Libtest] {
        for (situation, entries, said) in situations {
            let diary = diary(
                runner,
                "diary::once --test-threads 1",
                &[("SITUATION", situation)],
            );
            assert_eq!(
                (&*diary.entries, diary.ran.code),
                (entries, Some(101)),
                "{runner:?}, {situation}"
            );
            assert!(
                (diary.ran.out + &diary.ran.err).contains(said),
                "{runner:?}, {situation}"
            );
        }
    }
}

#[test]
fn a_skip_in_the_setup_skips_every_test() {
    let diary = diary(Runner::Main, "diary::once", &[("SITUATION", "setup skips")]);
    assert_eq!((&*diary.entries, diary.ran.code), ("open close", Some(0)));
    assert!(
        diary.ran.out.contains("0 passed; 0 failed; 2 ignored"),
        "{}",
        diary.ran.out
    );
}

#[test]
fn a_serial_suites_tests_do_not_overlap() {
    for runner in runners() {
        assert_eq!(
            diary(runner, "diary::serial --test-threads 4", &[]).entries,
            "in out in out in out",
            "{runner:?}"
        );
    }
}

#[test]
fn a_skip_gives_its_reason_in_every_format() {
    let said = [
        (
            Runner::Main,
            "pretty",
            "skipped  diary::skips::test_plain: no <network>\nskipped",
        ),
        (
            Runner::Main,
            "json",
            r#""event":"ignored","message":"no <network>"}"#,
        ),
        (
            Runner::Main,
            "junit",
            r#"<skipped message="no &lt;network&gt;"/>"#,
        ),
        (Runner::Main, "map", "{\n}"),
        (
            Runner::Libtest,
            "pretty",
            "skipped diary::skips::test_property: no <network>",
        ),
    ];
    for (runner, format, expected) in said {
        let Diary { ran, entries, .. } =
            diary(runner, &format!("diary::skips --format {format}"), &[]);
        assert_eq!((&*entries, ran.code), ("teardown teardown", Some(0)));
        assert!(
            ran.out.contains(expected) || ran.err.contains(expected),
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_shuffle_repeats_from_the_seed_that_it_prints() {
    let order = |option: &str| {
        diary(
            Runner::Main,
            &format!("test_letter --test-threads 1 {option}"),
            &[],
        )
    };
    let first = order("--shuffle");
    let seed = first
        .ran
        .err
        .split(' ')
        .skip_while(|word| *word != "--shuffle-seed")
        .nth(1)
        .unwrap();
    assert_eq!(
        order(&format!("--shuffle-seed {seed}")).entries,
        first.entries
    );
    let orders: BTreeSet<_> = (0..8)
        .map(|seed| order(&format!("--shuffle-seed {seed}")).entries)
        .collect();
    assert!(orders.len() >= 7, "{orders:?}");
    assert!(orders.iter().all(|order| order.len() == 11 && "abcdef".chars().all(|letter| order.contains(letter))));
}

#[test]
fn fail_fast_runs_nothing_after_a_failure() {
    let variables = [("SITUATION", "c"), ("RUNIT_FAIL_FAST", "1")];
    for runner in [Runner::Main, Runner::Libtest] {
        let diary = diary(runner, "test_letter --test-threads 1", &variables);
        assert_eq!(
            (&*diary.entries, diary.ran.code),
            ("a b c", Some(101)),
            "{runner:?}"
        );
        assert!(
            (diary.ran.out + &diary.ran.err).contains("letter: \"c\""),
            "{runner:?}"
        );
    }
    let ran = diary(
        Runner::Main,
        "test_letter --test-threads 1 --fail-fast",
        &variables[..1],
    )
    .ran;
    assert!(
        ran.out.contains("3 tests not run") && ran.out.contains("2 passed; 1 failed"),
        "{}",
        ran.out
    );
    let variables = [("SITUATION", "test fails"), variables[1]];
    for runner in [Runner::Main, Runner::Libtest] {
        assert_eq!(
            diary(runner, "diary::once --test-threads 1", &variables).entries,
            "open test close"
        );
    }
}

#[test]
fn isolation_gives_each_test_a_process() {
    for runner in [Runner::Main, Runner::Libtest] {
        for (isolate, processes) in [("0", 1), ("1", 6)] {
            let diary = diary(
                runner,
                "test_letter --test-threads 1",
                &[("RUNIT_ISOLATE", isolate)],
            );
            assert_eq!(diary.processes, processes, "{runner:?}");
        }
    }
    assert_eq!(
        diary(Runner::Main, "diary::once --isolate", &[]).entries,
        "open test close open test close"
    );
}

#[test]
fn a_tests_own_limit_outranks_the_runs() {
    let ran = diary(
        Runner::Main,
        "test_long_limit --timeout 0.1 --format json",
        &[],
    )
    .ran;
    let event: serde_json::Value = serde_json::from_str(ran.out.lines().nth(2).unwrap()).unwrap();
    assert_eq!(event["verdict"], "pass");
    assert!(event["exec_time"].as_f64() >= Some(0.3), "{event}");
}

#[test]
fn an_abort_shows_the_latest_panics_once_each() {
    let page = diary(Runner::Main, "diary::aborts", &[]).ran.out;
    let counts = [0, 1, 2, 3, 4, 5]
        .map(|number| page.matches(&format!("panicked: number {number}")).count());
    assert_eq!(counts, [1, 0, 0, 1, 1, 1], "{page}");
}
