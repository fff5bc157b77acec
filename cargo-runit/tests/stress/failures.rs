//! A failure is shown, saved and replayed, and no file of the user's is touched.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{Run, assert_says, lasting, read};
use crate::support::Folder;

const WRONG: &str = "--gen gen.pl --brute echo.pl wrong.pl";

#[test]
fn a_failure_is_shown_and_saved() {
    needs!("perl");
    let folder = Folder::new();
    folder
        .put("gen.pl", r#"print "question $ARGV[0]\n";"#)
        .put("b.pl", r#"print "same\nright\n";"#)
        .put("a.pl", r#"print "same\nmistaken\n";"#);
    let page = folder.run("--gen gen.pl --brute b.pl a.pl").exits(1).stdout;
    for part in [
        "question 1",
        "right",
        "mistaken",
        "line 2",
        "cargo runit stress",
    ] {
        assert_says(&page, part);
    }
    assert!(!page.contains('\x1b'), "colour in a pipe: {page:?}");
    let saved = folder.path("stress-failures/a.pl/failure-1");
    assert_eq!(read(saved.join("input.txt")), "question 1\n");
    assert_eq!(read(saved.join("expected.txt")), "same\nright\n");
    assert_eq!(read(saved.join("actual.txt")), "same\nmistaken\n");
}

#[test]
fn a_saved_failure_runs_first_until_it_is_deleted() {
    needs!("perl");
    let folder = Folder::new();
    folder.wrong_when("$_ == 3");
    let saved = folder.expect("wrong-answer", WRONG).input.unwrap();
    let elsewhere = format!("{WRONG} --seed 100");
    let again = folder.expect("wrong-answer", &elsewhere);
    assert_eq!(folder.input(&again), "3\n");
    assert_eq!(again.input.unwrap(), saved, "it was saved twice");
    fs::remove_dir_all(folder.path(saved).parent().unwrap()).unwrap();
    folder.expect("agree", &elsewhere);
}

#[test]
fn the_replay_command_fails_until_the_solution_is_fixed() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("my try.pl", "$_ = <STDIN>; s/3/3 /; print;");
    let arguments = "--gen gen.pl --brute 'perl echo.pl' --exact 'my try.pl'";
    let replay = folder.expect("wrong-answer", arguments).replay.unwrap();
    let binary = Path::new(env!("CARGO_BIN_EXE_cargo-runit"));
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("cargo() {{ {binary:?} \"$@\"; }}; {replay}"))
        .env("RUNIT_CACHE", lasting("cache"))
        .current_dir(folder.path(""));
    shell.run().exits(1);
    folder.put("my try.pl", "print <STDIN>;");
    shell.run().exits(0);
}

#[test]
fn nothing_is_overwritten() {
    needs!("perl");
    let folder = Folder::new();
    let mine = [
        "a",
        "a.out",
        "input.txt",
        "out/input.txt",
        "out/failure-1/actual.txt",
        "out/failure-2",
    ];
    for path in mine {
        folder.put(path, "mine");
    }
    folder.put_c("a.c", r#"fclose(fopen("input.txt", "w")); puts("oops");"#);
    let report = folder.expect("wrong-answer", "--gen gen.pl --brute echo.pl a.c --out out");
    assert_eq!(folder.input(&report), "1\n");
    for path in mine {
        assert_eq!(read(folder.path(path)), "mine", "{path}");
    }
}

#[test]
fn a_run_that_agrees_leaves_nothing() {
    needs!("perl");
    let folder = Folder::new();
    folder.put_c("a.c", "puts(\"1\");");
    folder.expect("agree", "--gen gen.pl a.c");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}
