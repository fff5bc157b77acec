//! macOS: what `proc_pidinfo` tells.

use std::fs::{self, File, OpenOptions};
use std::os::unix::fs::OpenOptionsExt;
use std::{io, mem};

pub fn scratch_file() -> io::Result<File> {
    let (file, path) = super::temporary_file(OpenOptions::new().mode(0o600))?;
    fs::remove_file(path)?;
    Ok(file)
}

pub fn debugger_attached() -> bool {
    const PROC_FLAG_TRACED: u32 = 2;
    own_info().pbsd.pbi_flags & PROC_FLAG_TRACED != 0
}

/// A number that rises with the number of threads in this process.
pub struct Threads;

impl Threads {
    pub fn open() -> Self {
        Threads
    }

    pub fn count(&self) -> u64 {
        own_info().ptinfo.pti_threadnum as u64
    }
}

/// All zeros if the call fails.
fn own_info() -> libc::proc_taskallinfo {
    // SAFETY: the structure is plain numbers, and the call is told its true size.
    unsafe {
        let mut info: libc::proc_taskallinfo = mem::zeroed();
        let size = mem::size_of_val(&info) as i32;
        libc::proc_pidinfo(
            libc::getpid(),
            libc::PROC_PIDTASKALLINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        info
    }
}
