//! Crashes and overruns are told apart, and none is invented.

use crate::common::assert_says;
use crate::support::Folder;

/// The message for a C solution whose `main` is `body`, with no brute force.
#[track_caller]
fn judge(body: &str, options: &str, verdict: &str) -> String {
    let folder = Folder::new();
    folder.put_c("a.c", body);
    let report = folder.expect(verdict, &format!("--gen gen.pl a.c {options}"));
    report.message.unwrap_or_default()
}

#[test]
fn a_failed_assertion_is_a_runtime_error_with_its_signal() {
    needs!("perl");
    assert_says(&judge("assert(0);", "", "runtime-error"), "SIGABRT");
}

#[test]
fn a_wild_pointer_is_a_runtime_error_with_its_signal() {
    needs!("perl");
    let message = judge("*(volatile int *)8 = 1;", "", "runtime-error");
    assert_says(&message, "SIGSEGV");
}

#[test]
fn an_exit_code_is_a_runtime_error_even_after_the_right_answer() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("a.pl", "print <STDIN>; exit 42;");
    let report = folder.expect("runtime-error", "--gen gen.pl --brute echo.pl a.pl");
    assert_says(&report.message.unwrap(), "42");
}

#[test]
fn a_flood_of_output_is_a_runtime_error() {
    needs!("perl");
    let body = "static char block[1 << 20]; for (int i = 0; i < 300; i++) fwrite(block, 1, sizeof block, stdout);";
    let message = judge(body, "-j 1 --time-limit 10", "runtime-error");
    assert_says(&message, "256");
}

#[test]
fn spinning_is_a_time_limit() {
    needs!("perl");
    judge("alarm(30); for (;;);", "--time-limit 0.1", "time-limit");
}

#[test]
fn sleeping_is_a_time_limit() {
    needs!("perl");
    judge("sleep(30);", "--time-limit 0.1 --cases 1", "time-limit");
}

#[test]
fn using_too_much_is_a_memory_limit() {
    needs!("perl");
    let body = "for (int i = 0; i < 200; i++) { volatile char *block = malloc(1 << 20);
        for (int at = 0; at < 1 << 20; at += 4096) block[at] = 1; }";
    judge(body, "--memory-limit 32", "memory-limit");
}

#[test]
fn a_failed_allocation_is_a_memory_limit() {
    needs!("perl", "python3");
    let folder = Folder::new();
    folder.put("a.py", "print(len(b'x' * 10**9))");
    folder.expect("memory-limit", "--gen gen.pl a.py --memory-limit 64 -j 1");
}

#[test]
fn memory_that_is_never_touched_is_not_in_use() {
    needs!("perl");
    let body = "static volatile char table[200 << 20]; return table[getchar()];";
    judge(body, "--memory-limit 32", "agree");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_may_take_half_the_memory() {
    needs!("perl");
    let body = "volatile char frame[24 << 20];
        for (int at = sizeof frame - 1; at >= 0; at -= 4096) frame[at] = 1;";
    judge(body, "--memory-limit 64 --cases 2", "agree");
}

#[test]
fn load_from_other_cases_is_no_time_limit() {
    needs!("perl");
    let jobs = 12 * std::thread::available_parallelism().unwrap().get();
    let body = "while (clock() < CLOCKS_PER_SEC / 25);";
    let options = format!("--time-limit 0.1 --jobs {jobs} --cases {jobs}");
    judge(body, &options, "agree");
}

#[test]
fn large_inputs_and_outputs_do_not_deadlock() {
    needs!("perl");
    let folder = Folder::new();
    folder
        .put("gen.pl", r#"print "$ARGV[0]\n" x 500_000;"#)
        .put("deaf.pl", r#"print "1\n" x 500_000;"#);
    folder.expect("agree", "--gen gen.pl --brute cat echo.pl --cases 2");
    folder.expect("agree", "--gen gen.pl --brute deaf.pl deaf.pl --cases 2");
}

#[test]
fn a_case_sees_nothing_left_by_the_one_before() {
    needs!("perl");
    let body = "static volatile int runs; int n; return runs++ || scanf(\"%d\", &n) != 1 || scanf(\"%d\", &n) != EOF;";
    judge(body, "-j 1", "agree");
}
