//! Complexity and branches, counted as the manual says.

use runit::evolve::{Report, Search};

fn search() -> Search {
    Search {
        budget: 3000,
        ..Search::default()
    }
}

/// Complexity, covered and total.
fn counts(report: Report) -> (u32, usize, usize) {
    (report.complexity, report.covered(), report.total())
}

#[runit::trace]
mod subjects {
    pub fn straight(n: u8) -> u8 {
        n / 2
    }

    pub fn condition(a: u8, b: u8) -> u8 {
        if a > 3 && b > 3 || a == b { 1 } else { 2 }
    }

    pub fn is_leap(year: u32) -> bool {
        year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
    }

    pub fn arms(n: u8) -> u8 {
        match n {
            0 => 5,
            1 | 2 => 6,
            _ => 7,
        }
    }

    pub fn loops(mut n: u8) -> u8 {
        for step in 0..n % 3 {
            n /= step + 1;
        }
        while n > 9 {
            n /= 2;
        }
        n
    }

    pub fn exits(a: u8, b: u8) -> Option<u8> {
        let [1, rest] = [a % 2, b] else { return None };
        Some(a.checked_sub(rest)? / 2)
    }

    pub fn caller(n: u8) -> u8 {
        if n == 77 { straight(n) } else { arms(n) }
    }

    pub fn infeasible(n: u8) -> u8 {
        if n > 200 && n / 2 < 50 { arms(n) } else { 0 }
    }
}

#[test]
fn a_call_is_a_branch() {
    assert_eq!(counts(search().run(subjects::straight)), (1, 1, 1));
}

#[test]
fn parts_of_a_condition_add_complexity_but_no_branches() {
    assert_eq!(counts(search().run(subjects::condition)), (4, 3, 3));
}

#[test]
fn each_operand_outside_a_condition_has_two_outcomes() {
    assert_eq!(counts(search().run(subjects::is_leap)), (3, 7, 7));
}

#[test]
fn each_arm_is_a_branch() {
    assert_eq!(counts(search().run(subjects::arms)), (3, 4, 4));
}

#[test]
fn a_loop_has_two_outcomes() {
    assert_eq!(counts(search().run(subjects::loops)), (3, 5, 5));
}

#[test]
fn an_early_exit_has_two_outcomes() {
    assert_eq!(counts(search().run(subjects::exits)), (3, 5, 5));
}

#[test]
fn callees_add_branches_but_no_complexity() {
    assert_eq!(counts(search().run(subjects::caller)), (2, 8, 8));
}

#[test]
fn an_infeasible_branch_is_missed_and_its_callee_is_not_counted() {
    let report = search().run(subjects::infeasible);
    let missed = report
        .branches
        .iter()
        .find(|b| !b.is_condition && b.reached_at.is_none())
        .unwrap();
    let line = include_str!("counts.rs")
        .lines()
        .nth(missed.line as usize - 1)
        .unwrap();
    assert!(line.contains("if n > 200"), "{missed:?}");
    assert_eq!((missed.function, missed.file), ("infeasible", file!()));
    assert_eq!(missed.label, "`n > 200 && n / 2 < 50` is true");
    assert_eq!(report.executions, 3000);
    assert_eq!(counts(report), (3, 2, 3));
}

#[test]
#[should_panic(expected = "put #[runit::trace] on it")]
fn an_untraced_function_is_not_a_success() {
    search().run(|n: u8| n);
}
