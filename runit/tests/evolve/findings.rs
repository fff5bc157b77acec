//! Inputs that panic or never end are reported, and the search goes on.

use std::hint::black_box;

use runit::evolve::{Ending, Search};

fn search(budget: u64) -> Search {
    Search {
        budget,
        ..Search::default()
    }
}

#[test]
fn each_place_that_panics_has_one_small_input() {
    #[runit::trace]
    fn pick(n: u32) -> u32 {
        if n >= 1000 {
            panic!("{n} is too large")
        }
        if n == 500 { 1 } else { 100 / n }
    }
    let report = search(2000).run(pick);
    let mut found: Vec<_> = report
        .findings
        .iter()
        .map(|case| (&*case.input[0], &case.ending))
        .collect();
    found.sort_by_key(|(input, _)| *input);
    let [
        ("0", Ending::Panicked(zero)),
        ("1000", Ending::Panicked(large)),
    ] = found[..]
    else {
        panic!("{found:?}")
    };
    assert!(zero.contains("divide by zero"), "{zero}");
    assert!(
        large.contains("1000 is too large") && large.contains("findings.rs"),
        "{large}"
    );
    assert!(report.cases.iter().any(|case| case.input == ["500"]));
}

#[test]
fn an_endless_loop_is_a_finding_and_is_not_covered() {
    #[runit::trace]
    fn spin(n: u8) -> u8 {
        if n == 42 {
            loop {
                black_box(n);
            }
        }
        n
    }
    let report = search(200).run(spin);
    let [finding] = &report.findings[..] else {
        panic!("{report:?}")
    };
    assert_eq!((&*finding.input[0], &finding.ending), ("42", &Ending::Hung));
    assert!(report.covered() < report.total());
    assert!(report.cases.iter().all(|case| case.input != ["42"]));
}

#[test]
fn endless_recursion_is_a_finding() {
    #[runit::trace]
    fn descend(n: u8) -> u8 {
        if n == 42 {
            black_box(descend(black_box(n)))
        } else {
            n
        }
    }
    let report = search(200).run(descend);
    let [finding] = &report.findings[..] else {
        panic!("{report:?}")
    };
    assert_eq!(
        (&*finding.input[0], &finding.ending),
        ("42", &Ending::Overflowed)
    );
}

#[test]
fn a_long_loop_that_ends_is_covered() {
    #[runit::trace]
    fn count(n: u8) -> u32 {
        let mut turns = 0;
        if n == 42 {
            for _ in 0..2_000_000 {
                turns += 1;
            }
        }
        turns
    }
    let report = search(200).run(count);
    assert_eq!(report.findings, []);
    assert_eq!(report.covered(), report.total());
    let long = Ending::Returned("2000000".into());
    assert!(
        report.cases.iter().any(|case| case.ending == long),
        "{report:?}"
    );
}

#[test]
fn a_result_that_changes_is_not_recorded() {
    use std::sync::atomic::{AtomicU32, Ordering};
    static CALLS: AtomicU32 = AtomicU32::new(0);
    #[runit::trace]
    fn ticket(_: u8) -> u32 {
        CALLS.fetch_add(1, Ordering::Relaxed)
    }
    assert_eq!(search(50).run(ticket).cases[0].ending, Ending::Varied);
}
