//! Process groups and resource limits.
#![allow(unsafe_code)]

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};

use super::Limits;

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs_err::set_permissions(path, Permissions::from_mode(mode))
}

/// A child and whatever it starts. Dropping it ends them all.
pub struct Child(Option<std::process::Child>);

impl Child {
    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.process_group(0);
        // A program that was just written is busy while another thread's child still holds it open.
        for _ in 0..1000 {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(std::time::Duration::from_millis(2))
                }
                other => return other.map(|child| Child(Some(child))),
            }
        }
        Err(io::ErrorKind::ExecutableFileBusy.into())
    }

    pub fn wait(mut self) -> io::Result<ExitStatus> {
        if let Some(child) = &self.0 {
            // Left unreaped for now, so that its id still names its group.
            let id = Pid::from_child(child);
            rustix::io::retry_on_intr(|| {
                waitid(
                    WaitId::Pid(id),
                    WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
                )
            })?;
        }
        self.end()
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        let mut child = self.0.take().ok_or(io::ErrorKind::NotFound)?;
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        child.wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

pub fn limit(command: &mut Command, limits: Limits) {
    let wanted = [
        (Resource::Core, Some(0)),
        (Resource::Cpu, limits.processor_seconds),
        (
            Resource::Data,
            Some(limits.memory).filter(|_| cfg!(target_os = "linux")),
        ),
        (Resource::Fsize, Some(limits.file_size)),
    ];
    let apply = move || {
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        wanted
            .into_iter()
            .try_for_each(|(resource, most)| most.map_or(Ok(()), |most| lower(resource, most)))
    };
    // SAFETY: makes only system calls, and allocates nothing.
    unsafe { command.pre_exec(apply) };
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
