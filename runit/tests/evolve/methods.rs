//! Seeds, budgets, and each method with its options.

use std::time::Duration;

use runit::evolve::{Ending, Fitness, Genetic, Method, Report, Search};

const FITNESSES: [Fitness; 3] = [Fitness::Ipp, Fitness::Lbtpb, Fitness::Nodes];

#[runit::trace]
fn triangle(a: u8, b: u8, c: u8) -> &'static str {
    let (a, b, c) = (u32::from(a), u32::from(b), u32::from(c));
    if a + b <= c || a + c <= b || b + c <= a {
        "none"
    } else if a == b && b == c {
        "equilateral"
    } else if a == b || b == c || a == c {
        "isosceles"
    } else {
        "scalene"
    }
}

fn run(seed: u64, method: Method) -> Report {
    Search {
        seed,
        budget: 2000,
        method,
        ..Search::default()
    }
    .run(triangle)
}

#[test]
fn the_seed_decides_the_report() {
    let genetic = FITNESSES.map(|fitness| Method::Genetic(Genetic::new(fitness)));
    for method in genetic.into_iter().chain([Method::Guided]) {
        assert_eq!(run(7, method.clone()), run(7, method.clone()));
        assert_ne!(run(7, method.clone()), run(8, method));
    }
}

#[test]
fn cases_are_few_true_and_reach_everything() {
    let report = run(0, Method::Guided);
    assert_eq!((report.covered(), report.total()), (7, 7));
    assert!(report.cases.len() <= 8, "{:?}", report.cases);
    let mut kinds = std::collections::BTreeSet::new();
    for case in &report.cases {
        let side = |place: usize| case.input[place].parse().unwrap();
        let kind = triangle(side(0), side(1), side(2));
        assert_eq!(case.ending, Ending::Returned(format!("{kind:?}")));
        kinds.insert(kind);
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn each_fitness_breeds_differently_within_the_budget() {
    let [ipp, lbtpb, nodes] =
        FITNESSES.map(|fitness| run(0, Method::Genetic(Genetic::new(fitness))));
    for report in [&ipp, &lbtpb, &nodes] {
        assert!(
            report.covered() >= 6 && report.executions <= 2000,
            "{report:?}"
        );
        assert!(
            report
                .generations
                .iter()
                .all(|&reached| reached <= report.covered())
        );
    }
    assert!(ipp != lbtpb && lbtpb != nodes && ipp != nodes);
}

#[test]
fn each_option_changes_the_search() {
    let plain = Genetic::new(Fitness::Lbtpb);
    let base = run(0, Method::Genetic(plain.clone()));
    let changes: [fn(&mut Genetic); 5] = [
        |settings| settings.population = 3,
        |settings| settings.bonus = 500.0,
        |settings| settings.mutation = 0.1,
        |settings| settings.sharing = true,
        |settings| settings.marriage = true,
    ];
    for change in changes {
        let mut settings = plain.clone();
        change(&mut settings);
        assert!(
            run(0, Method::Genetic(settings.clone())) != base,
            "{settings:?}"
        );
    }
}

#[test]
fn extreme_options_still_end() {
    for (population, mutation) in [(0, 0.0), (1, 1.0), (1000, 0.5)] {
        let settings = Genetic {
            population,
            mutation,
            bonus: 0.0,
            ..Genetic::new(Fitness::Nodes)
        };
        let report = run(0, Method::Genetic(settings));
        assert!(
            report.covered() > 0 && report.executions <= 2000,
            "{report:?}"
        );
    }
}

#[test]
fn the_time_limit_stops_a_slow_function() {
    #[runit::trace]
    fn slow(n: u64) -> u64 {
        std::thread::sleep(Duration::from_millis(5));
        n
    }
    let report = Search {
        time: Duration::from_millis(50),
        ..Search::default()
    }
    .run(slow);
    assert!(report.executions < 100, "{}", report.executions);
}
