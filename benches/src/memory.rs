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
    let child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let root = child.id();
    let waiter = thread::spawn(|| child.wait_with_output());
    let mut peaks = HashMap::new();
    while !waiter.is_finished() {
        let mut pending = vec![root];
        while let Some(pid) = pending.pop() {
            // The latest reading wins: until `exec`, a child reports its parent's memory.
            peaks.extend(resident_peak(pid).map(|bytes| (pid, bytes)));
            pending.extend(children(pid));
        }
        thread::sleep(POLL);
    }
    let output = waiter.join().expect("waiting does not panic")?;
    let stdout = measure::successful_stdout(command, output)?;
    ensure!(
        !peaks.is_empty(),
        "{command:?} ended before its memory could be read"
    );
    Ok((Bytes(peaks.values().sum()), stdout))
}

fn resident_peak(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let field = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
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
