//! Confines a child between `fork` and `exec`.
#![allow(unsafe_code)]

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{io, ptr};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::{Role, filters, unix};

const LIBRARIES: [&str; 7] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/nix/store",
    "/dev/null",
];
/// What the linker needs besides.
const TOOLS: [&str; 2] = ["/usr", "/bin"];
/// How many threads and processes all children together may add, for each core.
const TASKS: u64 = 1024;

fn ruleset() -> Result<landlock::RulesetCreated> {
    Ok(Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?)
}

pub fn has_landlock() -> bool {
    ruleset().is_ok_and(|rules| Option::<OwnedFd>::from(rules).is_some())
}

pub fn file_rules(role: Role, home: &Path, readable: &[&Path]) -> Result<OwnedFd> {
    let tools = TOOLS.iter().filter(|_| role == Role::Compiler);
    let system = LIBRARIES.iter().chain(tools).map(Path::new);
    let rules = ruleset()?
        .add_rules(path_beneath_rules(
            system.chain(readable.iter().copied()),
            AccessFs::from_read(ABI::V6),
        ))?
        .add_rules(path_beneath_rules(
            [home, Path::new("/dev/null")],
            AccessFs::from_all(ABI::V6),
        ))?;
    Option::from(rules).context("Landlock has stopped working")
}

/// The kernel counts all of a user's tasks against the limit, so it starts from what runs now.
fn task_limit() -> u64 {
    static RUNNING: LazyLock<Option<u64>> = LazyLock::new(|| {
        let load = std::fs::read_to_string("/proc/loadavg").ok()?;
        load.split_once('/')?.1.split(' ').next()?.parse().ok()
    });
    RUNNING.unwrap_or(0) + TASKS * crate::parallel::cores() as u64
}

pub fn confine(
    command: &mut Command,
    rules: Option<OwnedFd>,
    identity: Option<(u32, u32)>,
) -> Result<()> {
    let (filter, tasks) = (filters::for_every_child(), task_limit());
    let checked = |result: libc::c_long| {
        if result < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    };
    let apply = move || {
        unix::lower(Resource::Nproc, tasks)?;
        if let Some((user, group)) = identity {
            // SAFETY: the one pointer is null, with a count of zero.
            unsafe {
                checked(libc::setgroups(0, ptr::null()).into())?;
                checked(libc::setgid(group).into())?;
                checked(libc::setuid(user).into())?;
            }
        }
        // A compiler that stays root keeps only the power to read its toolchain.
        let mut powers = capabilities(None)?;
        powers.permitted &= CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
        (powers.effective, powers.inheritable) = (powers.permitted, CapabilitySet::empty());
        set_capabilities(None, powers)?;
        // Changing user has cleared this.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        set_no_new_privs(true)?;
        if let Some(rules) = &rules {
            // SAFETY: takes no pointers.
            checked(unsafe {
                libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0)
            })?;
        }
        seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
    };
    // SAFETY: makes only system calls, and allocates nothing.
    unsafe { command.pre_exec(apply) };
    Ok(())
}
