//! Measures the genetic searches on `classify`: prints Markdown tables, and writes two figures.

mod chart;
mod trial;

use std::path::Path;
use std::{fs, io};

use runit::evolve::{Fitness, Genetic, Method};
use trial::{DECISIONS, SEEDS, Trial, blocks, evenness, held, is_complete, outputs};

const GENERATIONS: usize = 50;
const LONG_RUN: usize = 500;
const FITNESSES: [(&str, Fitness); 3] = [
    ("lbtpb", Fitness::Lbtpb),
    ("ipp", Fitness::Ipp),
    ("nodes", Fitness::Nodes),
];

type Row = (String, Genetic);

fn main() -> io::Result<()> {
    let (all, pair, lbtpb) = (&FITNESSES[..], &FITNESSES[..2], &FITNESSES[..1]);
    let mut methods = rows(all, "", |_| {});
    methods.extend(rows(all, ", sharing", |it| it.sharing = true));
    methods.extend(rows(all, ", marriage", |it| it.marriage = true));
    methods.push(("random".into(), random()));
    table("Methods", &methods);
    long_run(&methods);
    let multipliers =
        [2, 5, 10, 14, 20, 40].map(|n| rows(pair, &format!(", {n}"), |it| it.population = n));
    table("Population multiplier", &multipliers.concat());
    let bonuses =
        [0.0, 5.0, 50.0, 500.0, 5000.0].map(|n| rows(lbtpb, &format!(", {n}"), |it| it.bonus = n));
    table("Bonus", &bonuses.concat());
    let rates = [0.0, 0.001, 0.005, 0.02, 0.05, 0.1]
        .map(|n| rows(lbtpb, &format!(", {n}"), |it| it.mutation = n));
    table("Mutation rate", &rates.concat());

    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::write(folder.join("blocks.svg"), distribution())?;
    fs::write(folder.join("convergence.svg"), convergence())
}

fn rows(fitnesses: &[(&str, Fitness)], suffix: &str, change: impl Fn(&mut Genetic)) -> Vec<Row> {
    let row = |&(name, fitness)| {
        let mut settings = Genetic::new(fitness);
        change(&mut settings);
        (format!("{name}{suffix}"), settings)
    };
    fitnesses.iter().map(row).collect()
}

/// Flipping each bit with a chance of a half leaves nothing of the parents.
fn random() -> Genetic {
    Genetic {
        mutation: 0.5,
        ..Genetic::new(Fitness::Ipp)
    }
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| Setting | {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

fn estimate((mean, error): (f64, f64)) -> String {
    format!("{mean:.2} ± {error:.2}")
}

fn completion(trial: &Trial) -> String {
    let median = trial
        .median_executions()
        .map_or("-".into(), |count| count.to_string());
    format!("{} | {median}", trial.count(is_complete))
}

fn table(title: &str, rows: &[Row]) {
    heading(
        title,
        &[
            "Complete",
            "Executions",
            "Held at 10",
            "Held at 50",
            "Evenness",
        ],
    );
    for (name, settings) in rows {
        let trial = Trial::genetic(settings, GENERATIONS);
        println!(
            "| {name} | {} | {} | {} | {} |",
            completion(&trial),
            estimate(trial.mean(|run| held(run, 10))),
            estimate(trial.mean(|run| held(run, GENERATIONS))),
            estimate(trial.mean(evenness)),
        );
    }
}

fn long_run(rows: &[Row]) {
    heading(
        &format!("Up to {LONG_RUN} generations"),
        &["Complete", "Executions"],
    );
    for (name, settings) in rows {
        println!(
            "| {name} | {} |",
            completion(&Trial::genetic(settings, LONG_RUN))
        );
    }
    println!(
        "| guided | {} |",
        completion(&Trial::new(Method::Guided, 10_000))
    );
}

/// Prints the shares of the outputs, and draws the cases by block.
fn distribution() -> String {
    let columns = [
        "Not a triangle",
        "Scalene",
        "Isosceles",
        "Equilateral",
        "Evenness",
    ];
    heading("Shares of the outputs, multiplier 14", &columns);
    let mut labels = vec!["call".to_string()];
    labels.extend(
        DECISIONS
            .iter()
            .flat_map(|it| [format!("{it}: yes"), format!("{it}: no")]),
    );
    let mut series = Vec::new();
    for &(name, fitness) in &FITNESSES[..2] {
        let settings = Genetic {
            population: 14,
            ..Genetic::new(fitness)
        };
        let trial = Trial::genetic(&settings, GENERATIONS);
        let shares = [0, 1, 2, 3].map(|at| estimate(trial.mean(|run| outputs(run)[at])));
        println!(
            "| {name} | {} | {} |",
            shares.join(" | "),
            estimate(trial.mean(evenness))
        );
        let cases = (0..labels.len()).map(|at| trial.mean(|run| blocks(run)[at]).0);
        series.push((name, cases.collect()));
    }
    let title = format!(
        "Cases by block at generation {GENERATIONS}, multiplier 14 (mean of {SEEDS} seeds)"
    );
    chart::bars(&title, &labels, &series)
}

fn convergence() -> String {
    let settings = FITNESSES.map(|(name, fitness)| (name, Genetic::new(fitness)));
    let curve = |(name, settings)| {
        let trial = Trial::genetic(&settings, GENERATIONS);
        let means = (1..=GENERATIONS).map(|at| trial.mean(|run| held(run, at)).0);
        (name, means.collect())
    };
    let series: Vec<_> = settings
        .into_iter()
        .chain([("random", random())])
        .map(curve)
        .collect();
    let title =
        format!("Branches of 21 that a generation reaches, multiplier 10 (mean of {SEEDS} seeds)");
    chart::curves(&title, &series)
}
