//! Signals, terminals and debuggers.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::{PROGRAM, command, finish, installed, specimens};

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn nothing_outlives_a_parent_that_is_killed() {
    for signal in ["TERM", "KILL"] {
        let args = [
            "test_with_a_child",
            "--ignored",
            "--nocapture",
            "--timeout=0",
        ];
        let mut parent = command(PROGRAM)
            .args(args)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(parent.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("pids")).unwrap();
        let any_running = || line.split(' ').skip(1).any(is_running);
        assert!(any_running());
        finish(command("sh").args(["-c", &format!("kill -{signal} {}", parent.id())]));
        parent.wait().unwrap();
        (0..200)
            .take_while(|_| any_running())
            .for_each(|_| thread::sleep(Duration::from_millis(50)));
        assert!(!any_running(), "after SIG{signal}");
    }
}

#[test]
fn colour_goes_only_to_a_terminal_that_wants_it() {
    assert!(!specimens("test_loop").out.contains('\x1b'));
    assert!(specimens("test_loop --color always").out.contains('\x1b'));
    if installed("script", &["--version"]) {
        let line = format!("'{PROGRAM}' test_loop");
        let on_terminal = |no_color| {
            finish(
                command("script")
                    .args(["-qc", &line, "/dev/null"])
                    .env("NO_COLOR", no_color),
            )
        };
        assert!(on_terminal("").out.contains('\x1b'));
        let plain = on_terminal("1").out;
        assert!(plain.contains("FAIL") && !plain.contains('\x1b'));
    }
}

#[test]
fn a_debugger_stops_at_a_breakpoint_in_a_test() {
    if !installed("gdb", &["--version"]) {
        return;
    }
    let built = finish(command(env!("CARGO")).args([
        "test",
        "-p",
        "specimens",
        "--lib",
        "--no-run",
        "--message-format=json",
    ]));
    let messages = built
        .out
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let libtest = messages
        .filter_map(|message| message["executable"].as_str().map(str::to_owned))
        .next_back()
        .unwrap();
    for program in [PROGRAM, &libtest] {
        let gdb = [
            "-nx",
            "-batch",
            "-ex",
            "break specimens::values::Value::test_loop_fail",
            "-ex",
            "run",
            "--args",
        ];
        let editor = [
            "values::value::test_loop_fail",
            "--exact",
            "--nocapture",
            "--include-ignored",
        ];
        let ran = finish(
            command("gdb")
                .args(gdb)
                .arg(program)
                .args(editor)
                .env_remove("DEBUGINFOD_URLS"),
        );
        assert!(
            ran.out.contains("hit Breakpoint 1"),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}
