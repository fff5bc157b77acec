//! The work folder of one run of the grader, and what a child may do in and beyond it.

use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Limits, set_mode, unix};
#[cfg(target_os = "linux")]
use super::{filters, linux};
use crate::files;

/// The group, and the users, that root hands students' code to. They need no accounts.
const GROUP: u32 = 65533;
const COMPILER_USER: u32 = 65533;
const TEST_USER: u32 = 65532;

#[derive(Clone, Copy, PartialEq, Hash)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Confinement {
    /// Files are kept out of reach by Landlock.
    Landlock,
    /// By another user's id, and by letting tests open no file at all.
    OtherUser,
    Trusted,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Compiler,
    Test,
}

pub struct Sandbox {
    pub confinement: Confinement,
    is_root: bool,
    root: TempDir,
}

impl Sandbox {
    pub fn new(trusted: bool) -> Result<Sandbox> {
        let is_root = rustix::process::geteuid().is_root();
        let confinement = if trusted {
            Some(Confinement::Trusted)
        } else {
            strongest(is_root)
        };
        let confinement = confinement.context(
            "submissions cannot be confined on this machine. Use Linux with Landlock (5.13 or later), \
             or run as root on Linux, as in a container. If you trust the code, pass --trusted",
        )?;
        let root = tempfile::Builder::new()
            .prefix("runit-")
            .tempdir()
            .context("cannot make a work folder; check TMPDIR")?;
        let sandbox = Sandbox {
            confinement,
            is_root,
            root,
        };
        if sandbox.user(Role::Test).is_some() {
            chown(sandbox.root.path(), None, Some(GROUP))
                .context("cannot hand files to an unprivileged user; run as an ordinary user")?;
        }
        set_mode(
            sandbox.root.path(),
            if sandbox.user(Role::Test).is_some() {
                0o710
            } else {
                0o700
            },
        )?;
        Ok(sandbox)
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    /// Under Landlock the compiler keeps root's id, since root's toolchain is seldom open to others.
    fn user(&self, role: Role) -> Option<u32> {
        match (self.confinement, role) {
            (Confinement::Trusted, _) | (Confinement::Landlock, Role::Compiler) => None,
            (_, Role::Compiler) => Some(COMPILER_USER),
            (_, Role::Test) => self.is_root.then_some(TEST_USER),
        }
    }

    /// A new folder for one child.
    pub fn folder(&self, role: Role) -> Result<TempDir> {
        let folder = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(16)
            .tempdir_in(self.path())?;
        chown(folder.path(), self.user(role), None)?;
        Ok(folder)
    }

    /// Opens up what the grader wrote in a child's folder, whatever its own umask.
    pub fn share(&self, folder: &Path) -> Result<()> {
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let mode = fs::metadata(entry.path())?.mode() & 0o777;
            let readable = mode | if mode & 0o100 == 0 { 0o044 } else { 0o055 };
            if mode != readable {
                set_mode(entry.path(), readable)?;
            }
        }
        Ok(())
    }

    /// Mirrors these parts of `folder` where children can be let in.
    pub fn stage(&self, folder: &Path, parts: &[PathBuf]) -> Result<PathBuf> {
        let staged = tempfile::tempdir_in(self.path())?.keep();
        for entry in parts
            .iter()
            .flat_map(|part| WalkDir::new(folder.join(part)).follow_links(true))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                let copy = staged.join(entry.path().strip_prefix(folder)?);
                copy.parent().map(fs::create_dir_all).transpose()?;
                files::link(&fs::canonicalize(entry.path())?, &copy)?;
            }
        }
        self.share(&staged)?;
        Ok(staged)
    }

    /// Whether the compiler's user is kept out of `folder` by the modes on the way to it.
    pub fn hides(&self, folder: &Path) -> bool {
        let closed =
            |folder: &Path| fs::metadata(folder).is_ok_and(|metadata| metadata.mode() & 0o001 == 0);
        self.user(Role::Compiler).is_some() && folder.ancestors().any(closed)
    }

    /// A command with no environment that works in `home`, and beyond it may read only `readable`
    /// and the system's programs and libraries.
    pub fn command(
        &self,
        role: Role,
        program: &Path,
        home: &Path,
        readable: &[&Path],
        limits: Limits,
    ) -> Result<Command> {
        let mut command = Command::new(program);
        command.env_clear().env("TMPDIR", home).current_dir(home);
        if self.confinement == Confinement::Trusted {
            command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        }
        unix::limit(&mut command, limits);
        #[cfg(target_os = "linux")]
        if self.confinement != Confinement::Trusted {
            let rules = (self.confinement == Confinement::Landlock)
                .then(|| linux::file_rules(role, home, readable));
            linux::confine(
                &mut command,
                rules.transpose()?,
                self.user(role).map(|user| (user, GROUP)),
            )?;
        }
        let _ = (role, readable);
        Ok(command)
    }

    /// The system call filter that a suite's server puts on once it has started.
    pub fn test_filter(&self) -> Vec<u64> {
        #[cfg(target_os = "linux")]
        if self.confinement != Confinement::Trusted {
            return filters::for_tests(self.confinement == Confinement::Landlock);
        }
        Vec::new()
    }
}

fn strongest(is_root: bool) -> Option<Confinement> {
    #[cfg(target_os = "linux")]
    if filters::available() {
        let other_user = is_root.then_some(Confinement::OtherUser);
        return linux::has_landlock()
            .then_some(Confinement::Landlock)
            .or(other_user);
    }
    let _ = is_root;
    None
}
