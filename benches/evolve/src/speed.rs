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
        .run(subject);
        report.executions as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[1]
}

// No sides are special, so the search spends its whole budget.
triangle!(a b c: u8 as u32, == 0, special if a * a == 2 * b * b);
