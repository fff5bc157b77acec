//! Ctrl-C prints the tally, and no process outlives a run.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Outcome, Run, assert_says, read};
use crate::support::Folder;

#[track_caller]
fn wait_until(what: &str, done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed().as_secs() < 20, "never saw that {what}");
        sleep(Duration::from_millis(20));
    }
}

/// On input 4, `a.c` starts a child, writes both their ids to `pids`, and does `then`.
fn forking_solution(then: &str) -> Folder {
    let folder = Folder::new();
    let body = format!(
        r#"if (getchar() != '4') return 0;
        int child = fork();
        if (!child) return sleep(30);
        FILE *pids = fopen(getenv("PIDS"), "w");
        fprintf(pids, "%d,%d\n", getpid(), child);
        fclose(pids);
        {then}"#
    );
    folder.put_c("a.c", &body);
    folder
}

fn command(folder: &Folder) -> Command {
    let mut command = folder.command("--gen gen.pl a.c --cases 9 -j 1 --time-limit 60");
    command.env("PIDS", folder.path("pids"));
    command
}

#[track_caller]
fn assert_all_ended(folder: &Folder) {
    let pids = read(folder.path("pids"));
    wait_until("the solution and its child ended", || {
        let states = Command::new("ps")
            .args(["-o", "stat=", "-p", pids.trim()])
            .run();
        states
            .stdout
            .lines()
            .all(|state| state.trim().starts_with('Z'))
    });
}

#[test]
fn ctrl_c_prints_the_tally_and_leaves_no_process() {
    needs!("perl", "ps");
    let folder = forking_solution("sleep(30);");
    let mut command = command(&folder);
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("the fourth case started", || {
        fs::read_to_string(folder.path("pids")).is_ok_and(|text| text.ends_with('\n'))
    });
    let start = Instant::now();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap()).exits(130);
    assert!(start.elapsed().as_secs() < 20, "it waited for the solution");
    assert_says(&(outcome.stdout + &outcome.stderr), "3 cases");
    assert_all_ended(&folder);
    assert!(!folder.path("stress-failures").exists());
}

#[test]
fn a_child_that_the_solution_leaves_is_ended() {
    needs!("perl", "ps");
    let folder = forking_solution("");
    command(&folder).run().exits(0);
    let ended = fs::metadata(folder.path("pids"))
        .unwrap()
        .modified()
        .unwrap();
    assert!(
        ended.elapsed().unwrap().as_secs() < 20,
        "it waited for the child"
    );
    assert_all_ended(&folder);
}
