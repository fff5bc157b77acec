//! Linux and macOS: a worker leads a process group, which ends with it.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::process::{self, Child, Command};
use std::thread;
use std::time::Duration;

use super::Channels;
use crate::outcome::Crash;

pub(super) fn checked(result: i32) -> io::Result<i32> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

fn signal_group(leader: u32, signal: i32) {
    // SAFETY: takes no pointers.
    unsafe { libc::killpg(leader as i32, signal) };
}

/// A worker and whatever it starts.
pub struct Process {
    child: Child,
    reaped: bool,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        Ok(Process {
            child: command.process_group(0).spawn()?,
            reaped: false,
        })
    }

    /// Kills what is left of it, and tells how the worker ended.
    pub fn end(&mut self) -> io::Result<Crash> {
        // Once reaped, its id may be another process's.
        if !std::mem::replace(&mut self.reaped, true) {
            signal_group(self.child.id(), libc::SIGKILL);
            self.child.kill()?;
        }
        let status = self.child.wait()?;
        Ok(match status.signal() {
            Some(libc::SIGABRT) => Crash::Abort,
            Some(signal) => Crash::Signal(signal),
            None => Crash::Exit(status.code().unwrap_or(0)),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access)".to_owned(),
        libc::SIGBUS => "SIGBUS (a bad memory access)".to_owned(),
        libc::SIGILL => "SIGILL (an illegal instruction)".to_owned(),
        libc::SIGFPE => "SIGFPE (an arithmetic fault)".to_owned(),
        libc::SIGKILL => "SIGKILL (often for using too much memory)".to_owned(),
        other => format!("signal {other}"),
    }
}

/// A pipe that can be read with a time limit.
pub struct Inbox(PipeReader, Vec<u8>);

impl Inbox {
    pub fn new(pipe: PipeReader) -> Self {
        Inbox(pipe, vec![0; 1 << 16])
    }

    /// Appends what arrives within `patience`. Returns whether the pipe is still open.
    pub fn receive(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        let mut request = libc::pollfd {
            fd: self.0.as_raw_fd(),
            events: libc::POLLIN,
            revents: 0,
        };
        // SAFETY: points to one `pollfd`, as the count says.
        if unsafe { libc::poll(&mut request, 1, patience.as_millis() as i32) } <= 0 {
            return Ok(true);
        }
        let length = self.0.read(&mut self.1)?;
        bytes.extend_from_slice(&self.1[..length]);
        Ok(length > 0)
    }
}

pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(bytes, offset)
}

/// A working directory to come back to.
pub struct Folder(Option<File>);

impl Folder {
    pub fn current() -> Self {
        Folder(File::open(".").ok())
    }

    pub fn enter(&self) {
        if let Some(folder) = &self.0 {
            // SAFETY: takes no pointers.
            unsafe { libc::fchdir(folder.as_raw_fd()) };
        }
    }
}

/// Leaves tests an empty stdin, and a stdout that goes where stderr does.
pub fn become_worker() -> io::Result<Channels> {
    // If a test eats all memory, Linux should pick this process to kill.
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let channels = Channels {
        tickets: io::stdin().as_fd().try_clone_to_owned()?.into(),
        messages: io::stdout().as_fd().try_clone_to_owned()?.into(),
        output: io::stderr().as_fd().try_clone_to_owned()?.into(),
        parent: Parent(parent_id()),
    };
    let nothing = File::open("/dev/null")?;
    // SAFETY: the standard streams stay open; only what they refer to changes.
    unsafe {
        checked(libc::dup2(nothing.as_raw_fd(), 0))?;
        checked(libc::dup2(2, 1))?;
    }
    Ok(channels)
}

/// Exits in the ordinary way, after stopping what the tests left running.
pub fn end_worker() -> ! {
    // SAFETY: installs no handler.
    unsafe { libc::signal(libc::SIGTERM, libc::SIG_IGN) };
    signal_group(process::id(), libc::SIGTERM);
    process::exit(0)
}

pub struct Parent(u32);

impl Parent {
    /// Kills this worker's group once its parent is gone.
    pub fn follow_to_the_end(self) -> ! {
        while parent_id() == self.0 {
            thread::sleep(Duration::from_millis(50));
        }
        signal_group(process::id(), libc::SIGKILL);
        process::exit(1)
    }
}
