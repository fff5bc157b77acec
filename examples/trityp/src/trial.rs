//! One setting searched from every seed, and what is measured of it.

use runit::evolve::{Branch, Genetic, Method, Report, Search};
use trityp::classify;

pub const SEEDS: u64 = 30;
pub const COMPLEXITY: u32 = 18;
/// The decisions of `classify` in order. Each makes two blocks, and the call one more.
pub const DECISIONS: [&str; 10] = [
    "a side is 0",
    "a == b",
    "a == c",
    "b == c",
    "flag == 0",
    "a side is too long",
    "equilateral",
    "isosceles ab",
    "isosceles ac",
    "isosceles bc",
];

pub struct Trial(Vec<Report>);

impl Trial {
    pub fn new(method: Method, budget: u64) -> Trial {
        let run = |seed| {
            let search = Search {
                seed,
                budget,
                method: method.clone(),
                ..Search::default()
            };
            let report = search.run(classify);
            assert_eq!(report.complexity, COMPLEXITY);
            assert_eq!(report.total(), 1 + 2 * DECISIONS.len());
            report
        };
        Trial((0..SEEDS).map(run).collect())
    }

    pub fn genetic(settings: &Genetic, generations: usize) -> Trial {
        let budget = generations as u64 * u64::from(settings.population * COMPLEXITY);
        Trial::new(Method::Genetic(settings.clone()), budget)
    }

    /// The mean over the seeds, and its standard error.
    pub fn mean(&self, measure: impl Fn(&Report) -> f64) -> (f64, f64) {
        let count = self.0.len() as f64;
        let mean = self.0.iter().map(&measure).sum::<f64>() / count;
        let squares: f64 = self.0.iter().map(|run| (measure(run) - mean).powi(2)).sum();
        (mean, (squares / (count - 1.0) / count).sqrt())
    }

    pub fn count(&self, test: impl Fn(&Report) -> bool) -> usize {
        self.0.iter().filter(|run| test(run)).count()
    }

    /// The upper median of the executions to reach every branch, if most runs did.
    pub fn median_executions(&self) -> Option<u64> {
        let complete = self.0.iter().filter(|run| is_complete(run));
        let mut executions: Vec<_> = complete.map(Report::last_gain).collect();
        executions.sort();
        executions.get(self.0.len() / 2).copied()
    }
}

pub fn is_complete(run: &Report) -> bool {
    run.covered() == run.total()
}

/// The branches that a generation reaches, counted from 1.
pub fn held(run: &Report, generation: usize) -> f64 {
    run.generations[generation - 1] as f64
}

/// The last generation's cases in each block: the call, then each decision's true and false.
pub fn blocks(run: &Report) -> Vec<f64> {
    let mut blocks: Vec<&Branch> = run.branches.iter().filter(|it| !it.is_condition).collect();
    blocks.sort_by_key(|block| (block.line, block.label.ends_with("false")));
    blocks.iter().map(|block| block.inputs as f64).collect()
}

/// The last generation's shares of: not a triangle, scalene, isosceles, equilateral.
pub fn outputs(run: &Report) -> [f64; 4] {
    let blocks = blocks(run);
    let outcome = |name, is_true: bool| {
        let at = DECISIONS.iter().position(|&decision| decision == name);
        blocks[1 + 2 * at.expect("it is a decision") + usize::from(!is_true)]
    };
    let isosceles = ["isosceles ab", "isosceles ac", "isosceles bc"];
    [
        outcome("a side is 0", true)
            + outcome("a side is too long", true)
            + outcome("isosceles bc", false),
        outcome("a side is too long", false),
        isosceles.iter().map(|name| outcome(name, true)).sum(),
        outcome("equilateral", true),
    ]
    .map(|cases| cases / blocks[0])
}

/// The entropy of the outputs, scaled so that 1 is a quarter each.
pub fn evenness(run: &Report) -> f64 {
    let shares = outputs(run).into_iter().filter(|&share| share > 0.0);
    shares.map(|share| -share * share.log(4.0)).sum()
}
