//! Which system calls a child may make.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

/// Refused to the compiler and to tests: the network, other processes, and what Landlock lets by.
#[rustfmt::skip]
const NEVER: &[c_long] = &[
    SYS_socket, SYS_connect, SYS_bind, SYS_io_uring_setup,
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_perf_event_open,
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_pidfd_send_signal, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo,
    SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns, SYS_mount, SYS_bpf, SYS_keyctl, SYS_open_by_handle_at,
    SYS_truncate, SYS_fchmodat, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_lchown,
];

/// All that a running test may do: compute, use threads, and use the descriptors that it has.
#[rustfmt::skip]
const COMPUTING: &[c_long] = &[
    SYS_read, SYS_readv, SYS_write, SYS_writev, SYS_recvfrom, SYS_sendto, SYS_close,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_clone, SYS_wait4, SYS_exit, SYS_exit_group, SYS_futex, SYS_set_robust_list, SYS_rseq,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_getrandom, SYS_getrusage,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_setitimer, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_gettimeofday,
];

/// Allowed too where Landlock keeps a test to its own folder.
#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_lseek, SYS_pread64, SYS_pwrite64, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_fcntl, SYS_flock,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    #[cfg(target_arch = "x86_64")] SYS_mkdir,
    #[cfg(target_arch = "x86_64")] SYS_rmdir,
    #[cfg(target_arch = "x86_64")] SYS_unlink,
    #[cfg(target_arch = "x86_64")] SYS_rename,
    #[cfg(target_arch = "x86_64")] SYS_renameat,
];

fn architecture() -> Option<TargetArch> {
    std::env::consts::ARCH.try_into().ok()
}

pub fn available() -> bool {
    // A filter binds only the thread that applies it.
    architecture().is_some()
        && std::thread::spawn(|| seccompiler::apply_filter(for_every_child()).is_ok())
            .join()
            .unwrap_or(false)
}

fn compile(
    rules: BTreeMap<c_long, Vec<SeccompRule>>,
    listed: SeccompAction,
    others: SeccompAction,
) -> BpfProgram {
    let filter = SeccompFilter::new(
        rules,
        others,
        listed,
        architecture().expect("checked by `available`"),
    );
    filter
        .and_then(TryInto::try_into)
        .expect("the lists make a valid filter")
}

pub fn for_every_child() -> &'static BpfProgram {
    static FILTER: LazyLock<BpfProgram> = LazyLock::new(|| {
        let rules = NEVER.iter().map(|&call| (call, Vec::new())).collect();
        compile(
            rules,
            SeccompAction::Errno(EPERM as u32),
            SeccompAction::Allow,
        )
    });
    &FILTER
}

/// One word an instruction, laid out as the kernel takes it.
pub fn for_tests(files: bool) -> Vec<u64> {
    let calls = COMPUTING.iter().chain(FILES.iter().filter(|_| files));
    let mut rules: BTreeMap<_, _> = calls.map(|&call| (call, Vec::new())).collect();
    let argument = |at, mask: c_int, value: c_int| {
        let test = SeccompCondition::new(
            at,
            SeccompCmpArgLen::Dword,
            SeccompCmpOp::MaskedEq(mask as u32 as u64),
            value as u64,
        );
        test.and_then(|test| SeccompRule::new(vec![test]))
            .expect("the condition is valid")
    };
    rules.insert(SYS_prctl, vec![argument(0, !0, PR_SET_PDEATHSIG)]);
    if files {
        // Before Linux 6.2, Landlock misses an open that truncates without asking to write.
        let flags = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        rules.insert(
            SYS_openat,
            flags.map(|(mask, value)| argument(2, mask, value)).into(),
        );
    }
    // "Not implemented" makes the C library fall back, as from `clone3` to `clone`.
    let program = compile(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(ENOSYS as u32),
    );
    let word = |step: &seccompiler::sock_filter| {
        u64::from(step.code)
            | u64::from(step.jt) << 16
            | u64::from(step.jf) << 24
            | u64::from(step.k) << 32
    };
    program.iter().map(word).collect()
}
