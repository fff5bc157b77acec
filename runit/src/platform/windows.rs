//! Windows: a worker lives in a job, which the system ends when the parent's handle closes.

use std::ffi::c_void;
use std::fs::{File, OpenOptions};
use std::io::{self, PipeReader, Read};
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    IsDebuggerPresent, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects as jobs;

use super::Channels;
use crate::outcome::Crash;

/// A worker and whatever it starts.
pub struct Process {
    child: Child,
    _job: OwnedHandle,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the handles are open, and `limits` has the class and the size given with it.
        unsafe {
            let job =
                HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(ptr::null(), ptr::null()));
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let (class, size) = (
                jobs::JobObjectExtendedLimitInformation,
                size_of_val(&limits) as u32,
            );
            jobs::SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size,
            );
            let child = command.spawn()?;
            jobs::AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
            Ok(Process { child, _job: job })
        }
    }

    /// Kills what is left of it, and tells how the worker ended.
    pub fn end(&mut self) -> io::Result<Crash> {
        let _ = self.child.kill();
        Ok(match self.child.wait()?.code().unwrap_or(0) {
            STATUS_STACK_OVERFLOW => Crash::StackOverflow,
            STATUS_STACK_BUFFER_OVERRUN => Crash::Abort,
            code if code as u32 >> 28 == 0xC => Crash::Signal(code),
            code => Crash::Exit(code),
        })
    }
}

pub fn signal_name(code: i32) -> String {
    format!("exception {code:#X}")
}

/// A pipe that can be read with a time limit.
pub struct Inbox(Receiver<Vec<u8>>);

impl Inbox {
    pub fn new(mut pipe: PipeReader) -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Inbox(receiver)
    }

    /// Appends what arrives within `patience`. Returns whether the pipe is still open.
    pub fn receive(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        let received = self.0.recv_timeout(patience).map(|more| bytes.extend(more));
        Ok(received != Err(RecvTimeoutError::Disconnected))
    }
}

pub fn scratch_file() -> io::Result<File> {
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    Ok(super::temporary_file(OpenOptions::new().custom_flags(FILE_FLAG_DELETE_ON_CLOSE))?.0)
}

pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(bytes, offset)
}

pub fn debugger_attached() -> bool {
    // SAFETY: takes no arguments.
    unsafe { IsDebuggerPresent() != 0 }
}

/// A working directory to come back to.
pub struct Folder(std::path::PathBuf);

impl Folder {
    pub fn current() -> Self {
        Folder(std::env::current_dir().unwrap_or_default())
    }

    pub fn enter(&self) {
        let _ = std::env::set_current_dir(&self.0);
    }
}

/// Leaves tests an empty stdin, and a stdout that goes where stderr does.
pub fn become_worker() -> io::Result<Channels> {
    let channels = Channels {
        tickets: io::stdin().as_handle().try_clone_to_owned()?.into(),
        messages: io::stdout().as_handle().try_clone_to_owned()?.into(),
        output: io::stderr().as_handle().try_clone_to_owned()?.into(),
        parent: Parent,
    };
    // SAFETY: the standard streams stay open; only what they refer to changes. The C runtime has
    // descriptors of its own for them, so both it and the system are told.
    unsafe {
        SetErrorMode(SEM_NOGPFAULTERRORBOX);
        libc::dup2(libc::open(c"NUL".as_ptr(), libc::O_RDONLY), 0);
        libc::dup2(2, 1);
        SetStdHandle(STD_INPUT_HANDLE, libc::get_osfhandle(0) as _);
        SetStdHandle(STD_OUTPUT_HANDLE, libc::get_osfhandle(1) as _);
    }
    Ok(channels)
}

pub fn end_worker() -> ! {
    process::exit(0)
}

pub struct Parent;

impl Parent {
    /// Only waits: the job ends this worker along with its parent.
    pub fn follow_to_the_end(self) -> ! {
        loop {
            thread::park();
        }
    }
}

/// A number that rises with the number of threads in this process.
pub struct Threads;

static THREADS: AtomicI64 = AtomicI64::new(1 << 32);

// The loader calls each function in this section as a thread starts (2) and ends (3).
#[used]
#[unsafe(link_section = ".CRT$XLC")]
static ON_THREAD: extern "system" fn(*mut c_void, u32, *mut c_void) = {
    extern "system" fn count(_: *mut c_void, reason: u32, _: *mut c_void) {
        THREADS.fetch_add(i64::from(reason == 2) - i64::from(reason == 3), Relaxed);
    }
    count
};

impl Threads {
    pub fn open() -> Self {
        Threads
    }

    pub fn count(&self) -> u64 {
        THREADS.load(Relaxed) as u64
    }
}
