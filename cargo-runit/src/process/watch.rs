//! One thread that ends the children which overrun, and all of them on Ctrl-C.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once};
use std::time::{Duration, Instant};
use std::{fmt, fs, io, thread};

use anyhow::{Result, ensure};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{Child, Spool, Usage};

const PAUSE: Duration = Duration::from_millis(10);

/// What a child may use. Unlike a limit of the kernel's, it tells which one was passed.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Processor time, which other work on the machine does not use up.
    pub time: Duration,
    /// For a child that sleeps.
    pub wall: Duration,
    /// Bytes in use.
    pub memory: u64,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
}

/// The error with which work stops after Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

#[derive(Debug, thiserror::Error)]
#[error("it took too long")]
pub struct Overran;

struct Watched {
    group: Pid,
    /// Whether the leader only starts the process that does the work.
    serves: bool,
    allowance: Allowance,
    start: Instant,
    overrun: Option<Ending>,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());
    WATCHED.lock().expect("watching does not panic")
}

/// From now on, Ctrl-C makes each wait for a watched child fail with `Interrupted`.
pub fn stop_on_ctrl_c() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Ordering::SeqCst)
    })?)
}

/// Like `Command::output`, for a tool that may start others.
pub fn output(command: &mut Command) -> Result<Output> {
    output_within(command, Allowance::ANY)
}

/// Fails with `Overran` past the allowance.
pub fn output_within(command: &mut Command, allowance: Allowance) -> Result<Output> {
    let (stdout, stderr) = (Spool::new()?, Spool::new()?);
    command
        .stdin(Stdio::null())
        .stdout(stdout.writer()?)
        .stderr(stderr.writer()?);
    let child = Child::start(command)?;
    let (exit, overrun) = child.watch(allowance, false, || child.await_exit())?;
    exit?;
    ensure!(overrun.is_none(), Overran);
    Ok(Output {
        status: child.reap()?.status,
        stdout: stdout.bytes()?,
        stderr: stderr.bytes()?,
    })
}

impl Child {
    /// Waits for the child's end, and ends it if it overruns.
    pub fn finish(self, allowance: Allowance) -> Result<Ending> {
        Ok(self.measure(allowance)?.0)
    }

    /// The same, and a size that its memory did not pass.
    pub fn measure(self, allowance: Allowance) -> Result<(Ending, u64)> {
        let start = Instant::now();
        let (exit, overrun) = self.watch(allowance, false, || self.await_exit())?;
        exit?;
        let usage = self.reap()?;
        let ending = overrun.unwrap_or_else(|| allowance.judge(&usage, start.elapsed()));
        Ok((ending, usage.memory))
    }

    /// The same for one job of a child that forks for each. An overrun ends the child too.
    pub fn serve(
        &self,
        allowance: Allowance,
        job: impl FnOnce() -> io::Result<Usage>,
    ) -> Result<Ending> {
        let start = Instant::now();
        match self.watch(allowance, true, job)? {
            (_, Some(overrun)) => Ok(overrun),
            (usage, None) => Ok(allowance.judge(&usage?, start.elapsed())),
        }
    }

    fn watch<T>(
        &self,
        allowance: Allowance,
        serves: bool,
        wait: impl FnOnce() -> T,
    ) -> Result<(T, Option<Ending>)> {
        static WATCHER: Once = Once::new();
        WATCHER.call_once(|| drop(thread::spawn(patrol)));
        let group = self.group();
        watched().push(Watched {
            group,
            serves,
            allowance,
            start: Instant::now(),
            overrun: None,
        });
        let result = wait();
        let entry = watched()
            .extract_if(.., |entry| entry.group == group)
            .next();
        ensure!(!INTERRUPTED.load(Ordering::SeqCst), Interrupted);
        Ok((result, entry.and_then(|entry| entry.overrun)))
    }
}

impl Allowance {
    pub const ANY: Allowance = Allowance {
        time: Duration::MAX,
        wall: Duration::MAX,
        memory: u64::MAX,
    };

    fn overrun(&self, processor: Duration, wall: Duration, memory: u64) -> Option<Ending> {
        // Threads, such as a garbage collector's, use the processor faster than the clock runs.
        let slow = processor.min(wall) > self.time || wall > self.wall;
        (memory > self.memory)
            .then_some(Ending::OutOfMemory)
            .or(slow.then_some(Ending::OutOfTime))
    }

    fn judge(&self, usage: &Usage, wall: Duration) -> Ending {
        let ending = match usage.status.signal() {
            Some(libc::SIGXCPU) => Ending::OutOfTime,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(usage.status.code().unwrap_or(-1)),
        };
        self.overrun(
            usage.processor,
            wall,
            if usage.memory > usage.inherited {
                usage.memory
            } else {
                0
            },
        )
        .unwrap_or(ending)
    }
}

fn patrol() {
    loop {
        thread::sleep(PAUSE);
        for entry in watched().iter_mut() {
            let wall = entry.start.elapsed();
            if entry.overrun.is_none() && wall >= PAUSE {
                let mut used = Used::default();
                used.add(entry.group.as_raw_pid(), !entry.serves);
                entry.overrun = entry.allowance.overrun(used.processor, wall, used.memory);
            }
            if entry.overrun.is_some() || INTERRUPTED.load(Ordering::SeqCst) {
                let _ = kill_process_group(entry.group, Signal::KILL);
            }
        }
    }
}

/// What a running process and its descendants have used. Without Linux's `/proc`, nothing.
#[derive(Default)]
struct Used {
    processor: Duration,
    /// Of the largest, since a forked process shares its pages.
    memory: u64,
}

impl Used {
    fn add(&mut self, id: i32, counts: bool) -> Option<()> {
        if counts {
            let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
            let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
            // Numbered as in proc_pid_stat(5).
            let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
            let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
            self.processor +=
                Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
            self.memory = self
                .memory
                .max(field(24)? * rustix::param::page_size() as u64);
        }
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).ok()?;
        for child in children.split_whitespace().flat_map(str::parse) {
            self.add(child, true);
        }
        Some(())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ending::Exited(code) => write!(f, "exited with code {code}"),
            Ending::Signalled(signal) => {
                let name = match signal {
                    libc::SIGSEGV => " (SIGSEGV: a bad memory access, or a stack overflow)",
                    libc::SIGABRT => " (SIGABRT: an abort, as from a failed assert in C or C++)",
                    libc::SIGFPE => " (SIGFPE: probably a division by zero)",
                    libc::SIGILL => {
                        " (SIGILL: probably undefined behaviour, such as a missing return)"
                    }
                    libc::SIGBUS => " (SIGBUS: a bad memory access)",
                    libc::SIGKILL => " (SIGKILL)",
                    _ => "",
                };
                write!(f, "was ended by signal {signal}{name}")
            }
            Ending::OutOfTime => f.write_str("ran out of time"),
            Ending::OutOfMemory => f.write_str("ran out of memory"),
        }
    }
}
