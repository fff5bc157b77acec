//! How often shrinking reaches the known minimum, and in how many runs, beside Hegel.

#[path = "../../runit/tests/shrinking/challenges.rs"]
mod challenges;
mod peer;
#[path = "../../runit/tests/shrinking/trial.rs"]
mod trial;

use anyhow::Result;

const SEEDS: u64 = 100;

pub fn run() -> Result<()> {
    println!(
        "| Property | runit: minimum | Mean runs | Hegel: minimum | Mean runs |\n|---|--:|--:|--:|--:|"
    );
    for challenge in &challenges::CHALLENGES {
        let cells = |shrunk: &dyn Fn(u64) -> Option<(String, usize)>| {
            let found: Vec<_> = (0..SEEDS).filter_map(shrunk).collect();
            let minimal = found
                .iter()
                .filter(|(text, _)| text == challenge.minimum)
                .count();
            format!(
                "{minimal} | {}",
                found.iter().map(|(_, runs)| runs).sum::<usize>() / found.len().max(1)
            )
        };
        let peer = peer::version(challenge.name).map_or("not run |".to_owned(), |failure| {
            cells(&|seed| peer::shrunk(seed, failure))
        });
        println!(
            "| {} | {} | {peer} |",
            challenge.name,
            cells(&|seed| trial::shrunk(seed, challenge.failure))
        );
    }
    Ok(())
}
