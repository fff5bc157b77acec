//! Measures the peak memory of a process and its descendants together, from Linux's `/proc`.
//!
//! The figure is the sum of each process's own resident peak. That errs high, since shared pages
//! count once a process and the peaks need not coincide. It can miss only what a process gains
//! between the last poll and its exit.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::measure;

const POLL: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

/// Without the list of children, workers would silently go uncounted.
pub fn is_measurable() -> bool {
    fs::read("/proc/thread-self/children").is_ok()
}

/// Runs the command to its end, and returns its peak memory and its stdout.
pub fn peak(command: &mut Command) -> Result<(Bytes, String)> {
    let mut peaks = HashMap::new();
    let stdout = watch(command, POLL, |root| {
        peaks.extend(
            family(root)
                .into_iter()
                .filter_map(|pid| Some((pid, status(pid, "VmHWM:")?))),
        );
    })?;
    ensure!(
        !peaks.is_empty(),
        "{command:?} ended before its memory could be read"
    );
    Ok((Bytes(peaks.values().sum()), stdout))
}

/// The most that a command and its children were seen to hold at one time.
pub fn peak_together(command: &mut Command) -> Result<Bytes> {
    let mut most = 0;
    watch(command, POLL, |root| {
        most = most.max(
            family(root)
                .into_iter()
                .filter_map(|pid| status(pid, "VmRSS:"))
                .sum(),
        )
    })?;
    Ok(Bytes(most))
}

/// The peak of the command's own process, and its stdout. It looks seldom enough to be timed.
pub fn own_peak(command: &mut Command) -> Result<(Bytes, String)> {
    let mut most = 0;
    let stdout = watch(command, 100 * POLL, |root| {
        most = status(root, "VmHWM:").unwrap_or(most)
    })?;
    Ok((Bytes(most), stdout))
}

fn watch(command: &mut Command, pause: Duration, mut look: impl FnMut(u32)) -> Result<String> {
    let child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let root = child.id();
    let waiter = thread::spawn(|| child.wait_with_output());
    while !waiter.is_finished() {
        look(root);
        thread::sleep(pause);
    }
    measure::successful_stdout(command, waiter.join().expect("waiting does not panic")?)
}

fn family(pid: u32) -> Vec<u32> {
    children(pid)
        .into_iter()
        .flat_map(family)
        .chain([pid])
        .collect()
}

fn status(pid: u32, name: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix(name))?;
    let kibibytes: u64 = field.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024)
}

/// A child is listed under the thread that started it, and either may end at any moment.
fn children(pid: u32) -> Vec<u32> {
    let Ok(threads) = fs::read_dir(format!("/proc/{pid}/task")) else {
        return Vec::new();
    };
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("children")).ok())
        .collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}
