//! Compiling: flags, the cache, and what is said when it cannot be done.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::common::{Run, assert_says, read};
use crate::support::Folder;

const PRINTS_VALUE: &str = r#"#include <stdio.h>
    #include "lib/outer.h"
    int main(void) { printf("%d\n", VALUE); }"#;

#[test]
fn a_changed_header_or_flag_rebuilds() {
    needs!("perl");
    let folder = Folder::new();
    folder
        .put("one.txt", "1")
        .put("a.c", PRINTS_VALUE)
        .put("lib/outer.h", "#include \"inner.h\"\n")
        .put("lib/inner.h", "#define VALUE 1\n");
    let arguments = "--input one.txt --brute echo.pl a.c";
    folder.expect("agree", arguments);
    folder.put("lib/inner.h", "#ifndef VALUE\n#define VALUE 2\n#endif\n");
    folder.expect("wrong-answer", arguments);
    folder.expect("agree", &format!("{arguments} --flags 'c=-g -DVALUE=1'"));
}

#[test]
fn a_source_is_compiled_again_only_when_its_content_changes() {
    needs!("perl");
    let folder = Folder::new();
    let log = folder.path("log");
    folder.put_executable(
        "mycc",
        &format!("#!/bin/sh\ncase \"$*\" in *a.c*) echo >> {log:?};; esac\nexec cc \"$@\"\n"),
    );
    let compilations = |body| {
        folder.put_c("a.c", body);
        let mut command = folder.command("--gen gen.pl a.c --cases 2 --with c=./mycc");
        command
            .env("RUNIT_CACHE", folder.path("cache"))
            .run()
            .exits(0);
        read(&log).len()
    };
    let first = compilations("puts(\"1\");");
    assert_eq!(compilations("puts(\"1\");"), first);
    assert!(compilations("puts(\"2\");") > first);
}

#[test]
fn a_compile_error_is_shown_once() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("a.c", "int main(void) {\nreturn mistyped; }");
    let said = folder.fault("--gen gen.pl a.c");
    assert_says(&said, "mistyped");
    assert_eq!(said.matches("a.c:2:8: error").count(), 1, "{said}");
}

#[test]
fn a_missing_compiler_or_interpreter_is_named() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("a.pas", "begin end.").put("a.py", "");
    for arguments in [
        "a.pas --with pascal=absent-tool",
        "a.py --with python=absent-tool",
    ] {
        let said = folder.fault(&format!("--gen gen.pl {arguments}"));
        assert_says(&said, "absent-tool");
        assert_says(&said, "install");
    }
}

#[test]
fn flags_for_an_unknown_language_are_refused() {
    needs!("perl");
    let said = Folder::new().fault("--gen gen.pl echo.pl --flags cobol=-g");
    assert_says(&said, "cobol");
}

#[test]
fn a_new_build_removes_those_unused_for_a_month() {
    needs!("perl");
    let folder = Folder::new();
    let entries = |extension: Option<&str>| {
        let all = fs::read_dir(folder.path("cache/private/builds")).unwrap();
        let paths = all.map(|entry| entry.unwrap().path());
        Vec::from_iter(paths.filter(|path| path.extension() == extension.map(OsStr::new)))
    };
    let builds_after = |solution: &str| {
        let mut command = folder.command(&format!("--input echo.pl {solution}"));
        command
            .env("RUNIT_CACHE", folder.path("cache"))
            .run()
            .exits(0);
        entries(None).len()
    };
    folder.put("a.pl", "1;").put("b.pl", "2;").put("c.pl", "3;");
    assert_eq!(["a.pl", "b.pl"].map(builds_after), [1, 2]);
    for lock in entries(Some("lock")) {
        let long_ago = SystemTime::now() - Duration::from_secs(31 * 24 * 60 * 60);
        File::open(lock).unwrap().set_modified(long_ago).unwrap();
    }
    assert_eq!(["a.pl", "c.pl", "a.pl"].map(builds_after), [2, 2, 2]);
}
