//! Times commands, and takes medians of interleaved runs.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Each subject's median. Subjects take turns, so that a change in load falls on all alike.
pub fn medians<S, T: Ord + Copy, const N: usize>(
    rounds: usize,
    subjects: [S; N],
    mut measure: impl FnMut(&S) -> Result<T>,
) -> Result<[T; N]> {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..rounds {
        // Rotate, so that no subject always goes first.
        for index in (0..N).map(|turn| (round + turn) % N) {
            samples[index].push(measure(&subjects[index])?);
        }
    }
    Ok(samples.map(|mut samples| *samples.select_nth_unstable(rounds / 2).1))
}

/// The time from start to exit, and the stdout, which is drained from a pipe meanwhile.
pub fn command(command: &mut Command) -> Result<(Duration, String)> {
    let start = Instant::now();
    let output = command.output();
    let time = start.elapsed();
    let output = output.with_context(|| format!("could not start {command:?}"))?;
    Ok((time, successful_stdout(command, output)?))
}

pub fn successful_stdout(command: &Command, output: Output) -> Result<String> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.success(),
        "{command:?} ended with {}\n{}\n{}",
        output.status,
        last_lines(&stdout),
        last_lines(&String::from_utf8_lossy(&output.stderr)),
    );
    Ok(stdout.into_owned())
}

/// One mistake in a generated project is reported thousands of times. Cargo's JSON is left out.
fn last_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('{')).collect();
    lines[lines.len().saturating_sub(40)..].join("\n")
}
