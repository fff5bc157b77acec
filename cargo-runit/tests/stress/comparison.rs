//! When two outputs count as the same.

use crate::common::assert_says;
use crate::support::Folder;

#[track_caller]
fn compare(expected: &str, actual: &str, options: &str, verdict: &str) {
    let folder = Folder::new();
    folder.put("expected", expected).put("actual", actual);
    let programs = "--input expected --brute echo.pl 'cat actual'";
    folder.expect(verdict, &format!("{programs} {options}"));
}

#[test]
fn tokens_ignore_only_white_space() {
    needs!("perl");
    compare("1 2\n3\n", " 1\t2 3\r\n\n", "", "agree");
    for actual in ["12 3", "1 2", "1 2 3 4", "1 2 3.0", "1 2 03", ""] {
        compare("1 2\n3\n", actual, "", "wrong-answer");
    }
    compare("YES", "yes", "", "wrong-answer");
}

#[test]
fn exact_compares_bytes() {
    needs!("perl");
    compare("1 2\n", "1 2\n", "--exact", "agree");
    for actual in ["1 2", "1  2\n", "1 2\r\n"] {
        compare("1 2\n", actual, "--exact", "wrong-answer");
    }
}

#[test]
fn tolerance_is_absolute_or_relative() {
    needs!("perl");
    for (expected, actual, verdict) in [
        ("0", "0.0000005", "agree"),
        ("1000000000", "1000000500.0", "agree"),
        ("area 0.5", "area 5e-1", "agree"),
        ("1", "1.00001", "wrong-answer"),
        ("1", "nan", "wrong-answer"),
        ("1", "inf", "wrong-answer"),
        ("inf", "1", "wrong-answer"),
        ("area 1", "size 1", "wrong-answer"),
    ] {
        compare(expected, actual, "--tolerance 1e-6", verdict);
    }
}

#[test]
fn a_checker_gets_input_output_and_answer() {
    needs!("perl");
    let folder = Folder::new();
    let checker = "($in, $out, $answer) = map { open F, $_ or exit 3; scalar <F> } @ARGV;
        exit 3 if $answer != -$in; exit 0 if abs($out) == $in; warn qq(wrong size\\n); exit 1;";
    folder
        .put("check.pl", checker)
        .put("brute.pl", "print 0 - <STDIN>;")
        .put("a.pl", "$n = <STDIN>; print $n == 4 ? 0 : $n;");
    let arguments = "--gen gen.pl --brute brute.pl --checker check.pl a.pl";
    let report = folder.expect("wrong-answer", arguments);
    assert_eq!(report.seed, Some(4));
    assert_says(&report.message.unwrap(), "wrong size");
}

#[test]
fn a_checker_needs_no_brute_force_and_exits_as_in_testlib() {
    needs!("perl");
    for code in [1, 2, 4] {
        let folder = Folder::new();
        let checker =
            format!("exit 3 unless -z $ARGV[2]; open F, $ARGV[1]; exit {code} if <F> == 2;");
        folder.put("check.pl", &checker);
        let report = folder.expect("wrong-answer", "--gen gen.pl --checker check.pl echo.pl");
        assert_eq!(report.seed, Some(2));
    }
}

#[test]
fn a_checker_that_refuses_the_brute_force_is_a_fault() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("check.pl", "exit 1;");
    let arguments = "--gen gen.pl --brute echo.pl --checker check.pl echo.pl";
    assert_says(&folder.fault(arguments), "brute force's own answer");
}
