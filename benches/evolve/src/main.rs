//! Counts the executions to reach every branch of each subject.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml -p evolve [-- NAME...]` runs only runit,
//! on the subjects whose name or group contains a `NAME`, and lists what it missed.
//! The `evolve` benchmark adds `--fuzzer PROGRAM`.

macro_rules! subjects {
    ($($group:ident $name:ident,)*) => {
        $(mod $name;)*
        pub const ALL: &[crate::Subject] = &[$(crate::Subject {
            name: stringify!($name),
            group: stringify!($group),
            search: |search| search.run($name::subject),
            call: |input| crate::bytes::Decoded::call_with(&$name::subject, input),
            size: || crate::bytes::Decoded::size(&$name::subject),
        },)*];
    };
}

mod bytes;
mod fuzzer;
#[macro_use]
mod subjects;
mod speed;

use std::{env, fmt, thread};

use anyhow::{Result, ensure};
use runit::evolve::{Report, Search};

const SEEDS: u64 = 11;
const CAP: u64 = 1_000_000;

struct Subject {
    name: &'static str,
    group: &'static str,
    search: fn(&Search) -> Report,
    call: fn(&[u8]),
    size: fn() -> usize,
}

/// Executions over all seeds. A seed that was not solved counts as `CAP`.
struct Score {
    median: u64,
    worst: u64,
    solved: usize,
}

impl Score {
    fn of(runs: &[Option<u64>]) -> Score {
        let mut counts: Vec<u64> = runs.iter().map(|run| run.unwrap_or(CAP)).collect();
        counts.sort_unstable();
        Score {
            median: counts[counts.len() / 2],
            worst: counts[counts.len() - 1],
            solved: runs.iter().flatten().count(),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let over = if self.median == CAP { ">" } else { "" };
        write!(out, "{over}{} | {}/{SEEDS}", self.median, self.solved)
    }
}

fn main() -> Result<()> {
    let mut names: Vec<String> = env::args().skip(1).collect();
    let has_fuzzer = names.len() > 1 && names[0] == "--fuzzer";
    let program = if has_fuzzer {
        names.drain(..2).nth(1)
    } else {
        None
    };
    let named = |subject: &&Subject| {
        let matches = |name: &String| subject.name.contains(name) || subject.group.contains(name);
        names.is_empty() || names.iter().any(matches)
    };
    let chosen: Vec<&Subject> = subjects::ALL.iter().filter(named).collect();
    ensure!(!chosen.is_empty(), "no subject or group matches {names:?}");
    let mut misses = Vec::new();
    match program {
        Some(program) => compare(&program, &chosen, &mut misses)?,
        None => alone(&chosen, &mut misses)?,
    }
    let millions = speed::executions_a_second() / 1e6;
    println!("\nThe search makes {millions:.2} million executions a second on the `u8` triangle.");
    for miss in misses {
        println!("- {miss}");
    }
    Ok(())
}

fn alone(chosen: &[&Subject], misses: &mut Vec<String>) -> Result<()> {
    println!("| Subject | Group | runit | Solved | Worst seed |\n|---|---|--:|--:|--:|");
    for subject in chosen {
        let score = search(subject, misses)?;
        println!(
            "| {} | {} | {score} | {} |",
            subject.name, subject.group, score.worst
        );
    }
    Ok(())
}

fn compare(program: &str, chosen: &[&Subject], misses: &mut Vec<String>) -> Result<()> {
    println!(
        "| Subject | Group | runit | Solved | libFuzzer | Solved | Value profile | runit / libFuzzer |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for subject in chosen {
        let ours = search(subject, misses)?;
        let (profile, peer) = fuzz(program, subject)?;
        let ratio = ours.median as f64 / peer.median as f64;
        println!(
            "| {} | {} | {ours} | {peer} | {profile} | {ratio:.4} |",
            subject.name, subject.group
        );
        ratios.push((subject.group, ratio));
    }
    println!("\nGeometric mean of the ratio, with an unsolved seed counted as {CAP}:\n");
    for group in ["tuned", "unseen", "all"] {
        let members = ratios
            .iter()
            .filter(|(own, _)| group == "all" || *own == group);
        let logs: Vec<f64> = members.map(|(_, ratio)| ratio.ln()).collect();
        if !logs.is_empty() {
            let mean = logs.iter().sum::<f64>() / logs.len() as f64;
            println!("- {group}: {:.4}", mean.exp());
        }
    }
    Ok(())
}

fn search(subject: &Subject, misses: &mut Vec<String>) -> Result<Score> {
    let mut runs = Vec::new();
    for seed in 0..SEEDS {
        let report = (subject.search)(&Search {
            seed,
            budget: CAP,
            ..Search::default()
        });
        ensure!(
            report.findings.is_empty(),
            "`{}` ended badly: {:?}",
            subject.name,
            report.findings
        );
        runs.push((report.covered() == report.total()).then(|| report.last_gain()));
        for branch in &report.branches {
            if !branch.is_condition && branch.reached_at.is_none() {
                misses.push(format!(
                    "{}, seed {seed}, missed line {}: {}",
                    subject.name, branch.line, branch.label
                ));
            }
        }
    }
    Ok(Score::of(&runs))
}

/// The better value of `-use_value_profile`, and its score.
fn fuzz(program: &str, subject: &Subject) -> Result<(u8, Score)> {
    let setting = |profile| -> Result<(u8, Score)> {
        let runs = (0..SEEDS).map(|seed| fuzzer::executions(program, subject, seed, profile));
        Ok((profile, Score::of(&runs.collect::<Result<Vec<_>>>()?)))
    };
    thread::scope(|scope| {
        let off = scope.spawn(|| setting(0));
        let on = setting(1)?;
        let off = off.join().expect("the judge does not panic")?;
        Ok(std::cmp::min_by_key(off, on, |(_, score)| {
            (score.median, std::cmp::Reverse(score.solved))
        }))
    })
}
