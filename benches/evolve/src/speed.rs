//! The speed of the search itself.

use std::time::Instant;

use runit::evolve::Search;

/// The median of three seeds.
pub fn executions_a_second() -> f64 {
    let mut rates = [0, 1, 2].map(|seed| {
        let start = Instant::now();
        let report = Search {
            seed,
            budget: crate::CAP,
            ..Search::default()
        }
        .run(triangle);
        report.executions as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[1]
}

/// Has a branch that cannot be reached, so that the search spends its whole budget.
#[cfg_attr(feature = "traced", runit::trace)]
fn triangle(a: u8, b: u8, c: u8) -> &'static str {
    if a == 0 || b == 0 || c == 0 {
        return "invalid";
    }
    let (a, b, c) = (u32::from(a), u32::from(b), u32::from(c));
    let mut equal = 0;
    if a == b {
        equal += 1;
    }
    if a == c {
        equal += 2;
    }
    if b == c {
        equal += 3;
    }
    if equal == 0 {
        if a + b <= c || b + c <= a || a + c <= b {
            return "invalid";
        }
        if a * a == 2 * b * b {
            return "the root of 2 is rational";
        }
        return "scalene";
    }
    if equal > 3 {
        return "equilateral";
    }
    if equal == 1 && a + b > c {
        return "isosceles, on c";
    }
    if equal == 2 && a + c > b {
        return "isosceles, on b";
    }
    if equal == 3 && b + c > a {
        return "isosceles, on a";
    }
    "invalid"
}
