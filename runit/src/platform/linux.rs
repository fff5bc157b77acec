//! Linux: files in memory, and what `/proc` tells.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};

use super::unix::checked;

pub fn scratch_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        let descriptor = checked(libc::memfd_create(
            c"runit-output".as_ptr(),
            libc::MFD_CLOEXEC,
        ))?;
        let file = File::from_raw_fd(descriptor);
        checked(libc::fcntl(descriptor, libc::F_SETFL, libc::O_APPEND))?;
        Ok(file)
    }
}

pub fn debugger_attached() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().any(|line| {
        line.strip_prefix("TracerPid:")
            .is_some_and(|tracer| tracer.trim() != "0")
    })
}

/// A number that rises with the number of threads in this process.
pub struct Threads(Option<File>);

impl Threads {
    pub fn open() -> Self {
        Threads(File::open("/proc/self/task").ok())
    }

    /// Called after every test, so it skips the slower `statx` that `File::metadata` uses.
    pub fn count(&self) -> u64 {
        let Some(folder) = &self.0 else { return 0 };
        // SAFETY: the structure is plain numbers, and stays zero if the call fails.
        unsafe {
            let mut status: libc::stat = std::mem::zeroed();
            libc::fstat(folder.as_raw_fd(), &mut status);
            status.st_nlink as _
        }
    }
}
