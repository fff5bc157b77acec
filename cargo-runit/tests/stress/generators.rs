//! Which cases are run, and how they are counted.

use crate::common::assert_says;
use crate::support::Folder;

#[test]
fn the_first_failure_is_the_same_on_any_number_of_cores() {
    needs!("perl");
    for jobs in [1, 4] {
        let folder = Folder::new();
        // Later failures finish before the first one does.
        folder.wrong_when("$_ == 5 && select(undef, undef, undef, 0.3), $_ >= 5");
        let arguments = format!("--gen gen.pl --brute echo.pl wrong.pl -j {jobs}");
        let report = folder.expect("wrong-answer", &arguments);
        assert_eq!((report.seed, report.cases), (Some(5), 5), "{jobs} jobs");
    }
}

#[test]
fn seeds_count_up_from_the_first() {
    needs!("perl");
    let folder = Folder::new();
    folder.wrong_when("$_ < 100 || $_ == 110");
    let arguments = "--gen gen.pl --brute echo.pl wrong.pl --seed 100";
    assert_eq!(folder.expect("agree", arguments).cases, 10);
    let report = folder.expect("wrong-answer", &format!("{arguments} --cases 11"));
    assert_eq!(report.seed, Some(110));
}

#[test]
fn repeats_are_not_counted_as_distinct() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("gen.pl", "print $ARGV[0] % 3;");
    let arguments = "--gen gen.pl --brute echo.pl echo.pl --cases 60";
    let report = folder.expect("agree", arguments);
    assert_eq!((report.cases, report.distinct), (60, 3));
    let outcome = folder.run(arguments);
    assert_says(&(outcome.stdout + &outcome.stderr), "repeat");
}

#[test]
fn a_generator_of_one_input_is_a_fault() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("same.pl", "print 7;");
    let said = folder.fault("--gen same.pl --brute echo.pl echo.pl");
    assert_says(&said, "generator repeats itself");
}

#[test]
fn no_cases_is_not_a_pass() {
    needs!("perl");
    assert_says(
        &Folder::new().fault("--gen gen.pl echo.pl --cases 0"),
        "cases",
    );
}
