//! Process groups and resource limits.
#![allow(unsafe_code)]

use std::fs::Permissions;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};

/// What the kernel holds a child to.
#[derive(Clone, Copy)]
pub struct Limits {
    pub memory: u64,
    pub file_size: u64,
    pub processor_seconds: Option<u64>,
    pub stack: Option<u64>,
}

/// How a child ended, and what it used.
pub struct Usage {
    pub status: ExitStatus,
    pub processor: Duration,
    pub memory: u64,
    /// A child's peak starts at its parent's size, so one that is no higher than this says nothing.
    pub inherited: u64,
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs_err::set_permissions(path, Permissions::from_mode(mode))
}

/// A child and whatever it starts. Dropping it ends them all.
pub struct Child(Option<Pid>);

impl Child {
    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.process_group(0);
        // A program that was just written is busy while another thread's child still holds it open.
        for _ in 0..1000 {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(Duration::from_millis(2))
                }
                other => return other.map(|child| Child(Some(Pid::from_child(&child)))),
            }
        }
        Err(io::ErrorKind::ExecutableFileBusy.into())
    }

    pub fn wait(self) -> io::Result<ExitStatus> {
        self.await_exit()?;
        Ok(self.reap()?.status)
    }

    /// Ends a loop that outlives us.
    pub fn limit_processor(&self, seconds: u64) {
        let limit = Rlimit {
            current: Some(seconds),
            maximum: Some(seconds),
        };
        #[cfg(target_os = "linux")]
        let _ = rustix::process::prlimit(self.0, Resource::Cpu, limit);
        let _ = limit;
    }

    pub(super) fn group(&self) -> Pid {
        self.0.expect("a child is reaped only as it is dropped")
    }

    /// Leaves it unreaped, so that its id still names its group.
    pub(super) fn await_exit(&self) -> io::Result<()> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        rustix::io::retry_on_intr(|| waitid(WaitId::Pid(self.group()), options))?;
        Ok(())
    }

    pub fn reap(mut self) -> io::Result<Usage> {
        self.end()
    }

    fn end(&mut self) -> io::Result<Usage> {
        let id = self.0.take().ok_or(io::ErrorKind::NotFound)?;
        let _ = kill_process_group(id, Signal::KILL);
        let mut status = 0;
        // SAFETY: zeroes are a valid `rusage`, and the pointers are to locals.
        let (used, own) = unsafe {
            let [mut used, mut own]: [libc::rusage; 2] = std::mem::zeroed();
            while libc::wait4(id.as_raw_pid(), &mut status, 0, &mut used) < 0 {
                let error = io::Error::last_os_error();
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            libc::getrusage(libc::RUSAGE_SELF, &mut own);
            (used, own)
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(Usage {
            status: ExitStatus::from_raw(status),
            processor: time(used.ru_utime) + time(used.ru_stime),
            memory: used.ru_maxrss as u64 * unit,
            inherited: own.ru_maxrss as u64 * unit,
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

impl Limits {
    /// Binds this process, and so all that it starts. That is faster than `limit` for each, which
    /// needs a whole `fork`.
    pub fn apply(self) -> io::Result<()> {
        let wanted = [
            (Resource::Core, Some(0)),
            (Resource::Cpu, self.processor_seconds),
            (
                Resource::Data,
                Some(self.memory).filter(|_| cfg!(target_os = "linux")),
            ),
            (Resource::Fsize, Some(self.file_size)),
            (Resource::Stack, self.stack),
        ];
        wanted
            .into_iter()
            .try_for_each(|(resource, most)| most.map_or(Ok(()), |most| lower(resource, most)))
    }
}

/// The child also ends with the thread that starts it.
pub fn limit(command: &mut Command, limits: Limits) {
    let apply = move || {
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        limits.apply()
    };
    // SAFETY: makes only system calls, and allocates nothing.
    unsafe { command.pre_exec(apply) };
}

/// Keeps a descriptor open, under the same number, in this child alone.
pub fn inherit(command: &mut Command, descriptor: BorrowedFd) {
    let number = descriptor.as_raw_fd();
    // SAFETY: makes one system call, which takes no pointers.
    unsafe {
        command.pre_exec(move || match libc::fcntl(number, libc::F_SETFD, 0) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        })
    };
}

pub fn lower(resource: Resource, most: u64) -> io::Result<()> {
    // With a second to spare, the signal says that it was the time that ran out.
    let spare = u64::from(resource == Resource::Cpu);
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    Ok(setrlimit(
        resource,
        Rlimit {
            current: Some(ceiling.min(most)),
            maximum: Some(ceiling.min(most + spare)),
        },
    )?)
}
