//! The search as `cargo runit evolve` runs it: settings from the environment, results in files.
//!
//! A crash, or a hang in untraced code, ends the process. The command then starts it again, first
//! to learn which input did that, and then with that input among those to avoid.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{env, process, thread};

use json_write::ToJsonValue;
use runit_gen::evolve::{
    Branch, Call, Case, Ending, Fitness, Genetic, Method, Report, Search, Watcher, describe,
};

/// How long one call may take, and how much longer for each step that it is allowed, up to a limit.
const PATIENCE: [Duration; 3] = [
    Duration::from_secs(2),
    Duration::from_nanos(200),
    Duration::from_secs(15),
];
/// The exit code after that. The command knows it.
const STUCK: i32 = 97;

static CALLS: AtomicU64 = AtomicU64::new(0);
static STEPS: AtomicU64 = AtomicU64::new(0);
static PROGRESS: [AtomicU64; 3] = [const { AtomicU64::new(0) }; 3];

struct Guard {
    crashes: Vec<Vec<i128>>,
    /// For each choice, how large it may be.
    bounds: Vec<u128>,
    /// Gets each input before it is used.
    latest: Option<File>,
}

fn setting<T: FromStr>(name: &str) -> Option<T> {
    env::var(format!("RUNIT_EVOLVE_{name}")).ok()?.parse().ok()
}

fn search() -> Option<Search> {
    let fitness = match setting::<String>("METHOD")?.as_str() {
        "ipp" => Some(Fitness::Ipp),
        "lbtpb" => Some(Fitness::Lbtpb),
        "nodes" => Some(Fitness::Nodes),
        _ => None,
    };
    let method = match fitness {
        None => Method::Guided,
        Some(fitness) => Method::Genetic(Genetic {
            fitness,
            population: setting("POPULATION")?,
            bonus: setting("BONUS")?,
            mutation: setting("MUTATION")?,
            sharing: setting("SHARING")?,
            marriage: setting("MARRIAGE")?,
        }),
    };
    Some(Search {
        seed: setting("SEED")?,
        budget: setting("BUDGET")?,
        time: Duration::from_secs(setting("TIME")?),
        method,
    })
}

/// The body of the test that the command adds to its copy of a crate.
pub fn evolve(subject: &(dyn Fn(&mut Call) + Sync)) -> std::io::Result<()> {
    let (Some(search), Some(folder)) = (search(), setting::<PathBuf>("FOLDER")) else {
        return Err(std::io::Error::other(
            "this runit and this cargo-runit are from different releases",
        ));
    };
    let crashes = fs::read_to_string(folder.join("crashes"))?;
    let crashes: Vec<Vec<i128>> = crashes
        .lines()
        .map(|line| line.split(' ').flat_map(str::parse).collect())
        .collect();
    let latest = setting("CAREFUL")
        .unwrap_or(false)
        .then(|| File::create(folder.join("latest")));
    let guard = Guard {
        bounds: bounds(&crashes),
        crashes,
        latest: latest.transpose()?,
    };
    let progress = folder.join("progress");
    thread::spawn(move || watch(progress));
    let report = search.watched(subject, &guard);
    let crashed = guard
        .crashes
        .iter()
        .map(|choices| describe(subject, choices).to_json_value());
    fs::write(folder.join("report.json"), json(&report, &list(crashed)))
}

/// A size is the usual cause, and there are too many sizes to avoid one by one. So from the
/// second crash on, the largest number in each is held well below what it was.
fn bounds(crashes: &[Vec<i128>]) -> Vec<u128> {
    let mut bounds = vec![u128::MAX; crashes.iter().map(Vec::len).max().unwrap_or(0)];
    for choices in crashes.iter().skip(1) {
        let largest = choices
            .iter()
            .map(|value| value.unsigned_abs())
            .enumerate()
            .max_by_key(|&(_, size)| size);
        if let Some((at, size)) = largest.filter(|&(_, size)| size > 1000) {
            bounds[at] = bounds[at].min((size / 16).min(size.isqrt() * 100).max(1000));
        }
    }
    bounds
}

fn watch(progress: PathBuf) {
    let pause = Duration::from_millis(100);
    let (mut calls, mut waited) = (0, Duration::ZERO);
    let [least, for_a_step, most] = PATIENCE;
    while waited < most.min(least + for_a_step.mul_f64(STEPS.load(Relaxed) as f64)) {
        thread::sleep(pause);
        let [executions, covered, total] = PROGRESS.each_ref().map(|count| count.load(Relaxed));
        let _ = fs::write(
            &progress,
            format!("{executions} executions, {covered} of {total} branches"),
        );
        let before = std::mem::replace(&mut calls, CALLS.load(Relaxed));
        waited = if calls == before {
            waited + pause
        } else {
            Duration::ZERO
        };
    }
    process::exit(STUCK);
}

impl Watcher for Guard {
    fn allows(&self, choices: &mut dyn Iterator<Item = i128>, steps: u64) -> bool {
        STEPS.store(steps, Relaxed);
        CALLS.fetch_add(1, Relaxed);
        let Some(mut latest) = self.latest.as_ref() else {
            return true;
        };
        let choices: Vec<_> = choices.collect();
        let is_small = choices
            .iter()
            .zip(&self.bounds)
            .all(|(value, &bound)| value.unsigned_abs() <= bound);
        let line: String = choices
            .iter()
            .map(|value| format!("{value} "))
            .chain(["\n".into()])
            .collect();
        is_small
            && !self.crashes.contains(&choices)
            && latest
                .rewind()
                .and_then(|()| latest.write_all(line.as_bytes()))
                .is_ok()
    }

    fn progress(&self, executions: u64, covered: usize, total: usize) {
        PROGRESS
            .iter()
            .zip([executions, covered as u64, total as u64])
            .for_each(|(count, now)| count.store(now, Relaxed));
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn json(report: &Report, crashed: &str) -> String {
    let branch = |Branch {
                      function,
                      file,
                      line,
                      label,
                      is_condition,
                      reached_at,
                      inputs,
                  }: &Branch| {
        let [function, file, label] = [function, file, label].map(|text| text.to_json_value());
        let reached_at = reached_at.to_json_value();
        format!(
            r#"{{"function":{function},"file":{file},"line":{line},"label":{label},"condition":{is_condition},"reached_at":{reached_at},"inputs":{inputs}}}"#
        )
    };
    let case = |case: &Case| {
        let ending = match &case.ending {
            Ending::Returned(text) => format!(r#"{{"Returned":{}}}"#, text.to_json_value()),
            Ending::Panicked(text) => format!(r#"{{"Panicked":{}}}"#, text.to_json_value()),
            other => format!(r#""{other:?}""#),
        };
        let code = list(
            case.code
                .iter()
                .map(|(code, choices)| format!(r#"[{},"{choices:?}"]"#, code.to_json_value())),
        );
        let (input, branch) = (
            case.input.to_json_value(),
            case.branch.map(|at| at as u64).to_json_value(),
        );
        format!(r#"{{"input":{input},"ending":{ending},"branch":{branch},"code":{code}}}"#)
    };
    let [cases, findings] =
        [&report.cases, &report.findings].map(|cases| list(cases.iter().map(case)));
    let (
        Report {
            complexity,
            executions,
            ..
        },
        branches,
    ) = (report, list(report.branches.iter().map(branch)));
    format!(
        r#"{{"complexity":{complexity},"executions":{executions},"branches":{branches},"cases":{cases},"findings":{findings},"crashed":{crashed}}}"#
    )
}
