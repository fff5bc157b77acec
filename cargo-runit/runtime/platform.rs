//! The server's use of the C library, and the C functions that it replaces.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint, c_void};
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, mem, ptr, slice};

use crate::protocol::exit;

/// How often the clock is read, in microseconds.
const TICK: u64 = 50_000;

/// The most threads that a confined test may have at once, besides its own.
const THREAD_LIMIT: u64 = 200;

static THREADS_ALLOWED: AtomicU64 = AtomicU64::new(u64::MAX);
static DEADLINE: AtomicU64 = AtomicU64::new(u64::MAX);
static ASLEEP: AtomicU64 = AtomicU64::new(0);
static ENTROPY: AtomicU64 = AtomicU64::new(0);

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    crate::serve::main();
    0
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

pub fn quit(code: i32) -> ! {
    // SAFETY: takes no pointers.
    unsafe { libc::_exit(code) }
}

/// Moves the grader's socket away from where a test could read it.
pub fn take_stdin() -> io::Result<UnixStream> {
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    for stream in 0..3 {
        // SAFETY: the standard streams stay open; only what they refer to changes.
        checked(unsafe { libc::dup2(nothing.as_raw_fd(), stream) })?;
    }
    Ok(socket.into())
}

/// Gives up what was needed only to start. An empty filter is the grader's word for no confinement.
pub fn settle(filter: &[u64]) -> io::Result<()> {
    // SAFETY: the handler makes only calls that are safe in one. A word is a `sock_filter`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = tick as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_RESTART;
        checked(libc::sigaction(libc::SIGALRM, &action, ptr::null_mut()))?;
        #[cfg(target_os = "linux")]
        if !filter.is_empty() {
            let program = libc::sock_fprog {
                len: filter.len() as u16,
                filter: filter.as_ptr().cast_mut().cast(),
            };
            checked(libc::prctl(libc::PR_SET_DUMPABLE, 0))?;
            checked(libc::prctl(
                libc::PR_SET_SECCOMP,
                libc::SECCOMP_MODE_FILTER,
                &raw const program,
            ))?;
        }
    }
    if !filter.is_empty() {
        THREADS_ALLOWED.store(THREAD_LIMIT, Relaxed);
    }
    Ok(())
}

pub fn shared_words(count: usize) -> io::Result<&'static [AtomicU64]> {
    let (access, kind) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_SHARED | libc::MAP_ANONYMOUS,
    );
    // SAFETY: the mapping is zeroed, aligned to a page, and never removed.
    unsafe {
        match libc::mmap(ptr::null_mut(), count * 8, access, kind, -1, 0) {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(slice::from_raw_parts(start.cast(), count)),
        }
    }
}

/// Does `work` in a fresh process. Returns its wait status and its processor time.
pub fn in_child(seed: u64, work: impl FnOnce()) -> io::Result<(u64, u64)> {
    // SAFETY: the only other thread waits for this one and holds no lock. Each pointer is to a
    // local of the type that the call takes.
    unsafe {
        let child = checked(libc::fork())?;
        if child == 0 {
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            ENTROPY.store(seed << 32, Relaxed);
            let period = libc::timeval {
                tv_sec: 0,
                tv_usec: TICK as _,
            };
            setitimer(
                libc::ITIMER_REAL,
                &libc::itimerval {
                    it_interval: period,
                    it_value: period,
                },
                ptr::null_mut(),
            );
            work();
            quit(0);
        }
        let (mut status, mut usage) = (0, mem::zeroed());
        checked(libc::wait4(child, &mut status, 0, &mut usage))?;
        Ok((status as u64, processor_time(&usage)))
    }
}

unsafe extern "C" {
    fn setitimer(which: c_int, new: *const libc::itimerval, old: *mut libc::itimerval) -> c_int;
}

fn usage() -> libc::rusage {
    // SAFETY: the structure is plain numbers.
    unsafe {
        let mut usage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    }
}

fn processor_time(usage: &libc::rusage) -> u64 {
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64)
        .sum()
}

/// Microseconds spent running or asleep. Waiting for a core is not counted, so load changes no verdict.
pub fn clock() -> u64 {
    processor_time(&usage()) + ASLEEP.load(Relaxed)
}

/// Sets the deadline, and returns the clock.
pub fn allow(micros: u64, latest: u64) -> u64 {
    let now = clock();
    DEADLINE.store(latest.min(now + micros), Relaxed);
    now
}

/// A tick in which the process was never pushed off its core was all its own, used or not.
extern "C" fn tick(_: c_int) {
    static PREEMPTIONS: AtomicU64 = AtomicU64::new(0);
    static USED: AtomicU64 = AtomicU64::new(0);
    let usage = usage();
    let (used, preemptions) = (processor_time(&usage), usage.ru_nivcsw as u64);
    let lately = used.saturating_sub(USED.swap(used, Relaxed));
    if PREEMPTIONS.swap(preemptions, Relaxed) == preemptions {
        ASLEEP.fetch_add(TICK.saturating_sub(lately), Relaxed);
    }
    if used + ASLEEP.load(Relaxed) > DEADLINE.load(Relaxed) {
        quit(exit::TIME);
    }
}

/// Rust aborts straight after an allocation fails, so `errno` still tells which this is.
#[unsafe(no_mangle)]
extern "C" fn abort() -> ! {
    let out_of_memory = io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM);
    quit(if out_of_memory {
        exit::MEMORY
    } else {
        exit::ABORT
    })
}

/// Hash maps take their seeds from here, so a job's seed decides their order (SplitMix64).
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, _: c_uint) -> isize {
    for at in 0..length {
        let mut word = ENTROPY
            .fetch_add(1, Relaxed)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        // SAFETY: the caller gave this many bytes to fill.
        unsafe { buffer.add(at).write((word >> 56) as u8) };
    }
    length as isize
}

/// Makes every backtrace empty: its frames would tell which implementation is on.
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Backtrace(_: *mut c_void, _: *mut c_void) -> c_int {
    const END_OF_STACK: c_int = 5;
    END_OF_STACK
}

type Routine = unsafe extern "C" fn(*mut c_void) -> *mut c_void;

/// Limits a test's threads. The kernel's limit is for a whole user, so with that alone one
/// student's test could starve another's.
#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_create(
    id: *mut c_void,
    attributes: *const c_void,
    routine: Routine,
    argument: *mut c_void,
) -> c_int {
    static LIVE: AtomicU64 = AtomicU64::new(0);

    unsafe extern "C" fn counted(start: *mut c_void) -> *mut c_void {
        // SAFETY: `start` is the box made below, and the routine gets its own argument.
        let result = unsafe {
            let (routine, argument) = *Box::from_raw(start.cast::<(Routine, *mut c_void)>());
            routine(argument)
        };
        LIVE.fetch_sub(1, Relaxed);
        result
    }

    let mut error = libc::EAGAIN;
    if LIVE.fetch_add(1, Relaxed) <= THREADS_ALLOWED.load(Relaxed) {
        type Create =
            unsafe extern "C" fn(*mut c_void, *const c_void, Routine, *mut c_void) -> c_int;
        // SAFETY: the C library's function of this name has this type, and gets the caller's arguments.
        error = unsafe {
            let create = mem::transmute::<*mut c_void, Create>(libc::dlsym(
                libc::RTLD_NEXT,
                c"pthread_create".as_ptr(),
            ));
            create(
                id,
                attributes,
                counted,
                Box::into_raw(Box::new((routine, argument))).cast(),
            )
        };
    }
    LIVE.fetch_sub(u64::from(error != 0), Relaxed);
    error
}
