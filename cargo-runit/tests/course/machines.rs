//! Runs the grader as other machines would: without Landlock or seccomp, or not as root.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs, thread};

use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use walkdir::WalkDir;

use crate::support::{Course, Run, cargo, example, lasting, repository, write};

pub const LANDLOCK: &[libc::c_long] = &[
    libc::SYS_landlock_create_ruleset,
    libc::SYS_landlock_add_rule,
    libc::SYS_landlock_restrict_self,
];
pub const SECCOMP: &[libc::c_long] = &[libc::SYS_seccomp];

/// `nobody`, as a user and as a group.
const NOBODY: u32 = 65534;

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub fn has_landlock() -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let rules = rules.handle_access(AccessFs::from_all(ABI::V1));
    rules.and_then(Ruleset::create).is_ok()
}

/// Does `work` as if the kernel lacked these calls. A filter binds one thread and what it starts.
pub fn without<T: Send>(calls: &[libc::c_long], work: impl FnOnce() -> T + Send) -> T {
    let filter = SeccompFilter::new(
        calls.iter().map(|&call| (call, Vec::new())).collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        env::consts::ARCH.try_into().unwrap(),
    );
    let program = BpfProgram::try_from(filter.unwrap()).unwrap();
    let filtered = || {
        seccompiler::apply_filter(&program).unwrap();
        work()
    };
    thread::scope(|scope| scope.spawn(filtered).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Whether root can hand the grader to `nobody`, who must reach the repository and the binary.
pub fn can_switch_user() -> bool {
    let is_open = |path: &Path| {
        let mut folders = path.ancestors();
        folders.all(|folder| fs::metadata(folder).unwrap().mode() & 0o001 != 0)
    };
    is_root() && is_open(repository()) && is_open(&lasting(""))
}

/// The course's grader, run by `nobody`, who then owns the course as an instructor would.
pub fn grader_as_nobody(course: &Course) -> Command {
    static HOME: OnceLock<PathBuf> = OnceLock::new();
    let home = HOME.get_or_init(furnish_home);
    for entry in WalkDir::new(course.path("")) {
        chown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let mut command = course.grader();
    command
        .uid(NOBODY)
        .gid(NOBODY)
        .current_dir(home)
        .env_clear()
        .env("HOME", home)
        .env("PATH", format!("{}/rust/bin:/usr/bin:/bin", home.display()));
    command
}

/// Root's toolchain and crates are seldom open to others, so `nobody` gets its own.
fn furnish_home() -> PathBuf {
    let rustc = |arg| Command::new("rustc").arg(arg).run().exits(0).stdout;
    let version = rustc("-V").replace(|c: char| !c.is_alphanumeric(), "");
    let home = lasting(&format!("nobody-{version}"));
    fs::create_dir_all(home.join(".cargo")).unwrap();
    let lock = fs::File::create(home.join("lock")).unwrap();
    lock.lock().unwrap();

    let sysroot = PathBuf::from(rustc("--print=sysroot").trim());
    let parts = ["bin/rustc", "bin/cargo", "lib"].map(|part| sysroot.join(part));
    for entry in parts
        .iter()
        .flat_map(|part| WalkDir::new(part).follow_links(true))
    {
        let from = entry.unwrap().into_path();
        let to = home.join("rust").join(from.strip_prefix(&sysroot).unwrap());
        if from.is_file() && !to.exists() {
            let from = fs::canonicalize(from).unwrap();
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            if fs::hard_link(&from, &to).is_err() {
                fs::copy(&from, &to).unwrap();
            }
        }
    }
    let mut vendor = cargo(&example("roman-assignment/solution"));
    vendor.args(["vendor", "--respect-source-config", "--versioned-dirs"]);
    let settings = vendor.arg(home.join("crates")).run().exits(0).stdout;
    write(home.join(".cargo/config.toml"), settings);
    for folder in [&home, &home.join(".cargo")] {
        chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    home
}
