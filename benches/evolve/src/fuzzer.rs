//! Judges libFuzzer on runit's branches, by replaying every execution through the traced subject.

use std::collections::HashMap;
use std::io::{BufReader, Read};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use runit::evolve::Search;

use crate::{CAP, Subject};

/// Each replay starts a thread, so inputs are replayed many at a time. It divides `CAP`.
const BATCH: usize = 2_000;

/// Whether each branch was reached. The last part of a key tells apart twins on one line.
type Reached = HashMap<(&'static str, u32, &'static str, usize), bool>;

/// The execution that reached the last branch, if all were reached.
pub fn executions(
    program: &str,
    subject: &Subject,
    seed: u64,
    value_profile: u8,
) -> Result<Option<u64>> {
    let mut child = Command::new(program)
        .env("SUBJECT", subject.name)
        // To libFuzzer, seed 0 means the clock.
        .arg(format!("-seed={}", seed + 1))
        .arg(format!("-use_value_profile={value_profile}"))
        .arg(format!("-max_len={}", (subject.size)()))
        // Otherwise it spends thousands of executions on inputs too short for the arguments.
        .arg("-len_control=0")
        .args(["-detect_leaks=0", "-verbosity=0", "-rss_limit_mb=0"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("could not start {program}"))?;
    let record = child.stdout.take().expect("stdout is piped");
    let result = judge(subject, BufReader::new(record));
    child.kill()?;
    child.wait()?;
    result.with_context(|| format!("libFuzzer failed on `{}`, seed {seed}", subject.name))
}

fn judge(subject: &Subject, mut record: impl Read) -> Result<Option<u64>> {
    let mut reached = Reached::new();
    let mut batch = vec![Vec::new(); BATCH];
    let complete = |reached: &Reached| reached.values().all(|&reached| reached);
    for done in (0..CAP).step_by(BATCH) {
        for input in &mut batch {
            let mut length = [0];
            record.read_exact(&mut length)?;
            input.resize(length[0].into(), 0);
            record.read_exact(input)?;
        }
        let after = replay(subject, &batch, &reached)?;
        if complete(&after) {
            let (mut too_few, mut enough) = (0, BATCH);
            while enough - too_few > 1 {
                let middle = too_few.midpoint(enough);
                if complete(&replay(subject, &batch[..middle], &reached)?) {
                    enough = middle;
                } else {
                    too_few = middle;
                }
            }
            return Ok(Some(done + enough as u64));
        }
        reached = after;
    }
    Ok(None)
}

fn replay(subject: &Subject, inputs: &[Vec<u8>], before: &Reached) -> Result<Reached> {
    let once = Search {
        budget: 1,
        ..Search::default()
    };
    let report = once.run(|_: bool| inputs.iter().for_each(|input| (subject.call)(input)));
    ensure!(
        report.findings.is_empty(),
        "a replay ended badly: {:?}",
        report.findings
    );
    let (mut reached, mut twins) = (before.clone(), HashMap::new());
    for branch in report.branches.iter().filter(|branch| !branch.is_condition) {
        let twin = twins
            .entry((branch.function, branch.line, branch.label))
            .or_insert(0);
        *twin += 1;
        let key = (branch.function, branch.line, branch.label, *twin);
        *reached.entry(key).or_default() |= branch.reached_at.is_some();
    }
    Ok(reached)
}
