//! What differs between operating systems. The only place with `unsafe` code.
#![allow(unsafe_code)]

use std::fs::{File, OpenOptions};
use std::io;
use std::path::PathBuf;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::{Threads, debugger_attached, scratch_file};

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::{Threads, debugger_attached, scratch_file};

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

/// What a worker was given as its standard streams, moved out of the tests' reach.
pub struct Channels {
    pub tickets: File,
    pub messages: File,
    pub output: File,
    pub parent: Parent,
}

/// Creates a file in the temporary folder, to be appended to and read.
#[cfg_attr(target_os = "linux", expect(dead_code))]
fn temporary_file(options: &mut OpenOptions) -> io::Result<(File, PathBuf)> {
    use std::hash::{BuildHasher, RandomState};
    let path = std::env::temp_dir().join(format!(
        "runit-{:x}",
        RandomState::new().hash_one(std::process::id())
    ));
    Ok((
        options
            .read(true)
            .append(true)
            .create_new(true)
            .open(&path)?,
        path,
    ))
}

/// Has the C library call `hook` as the program ends.
pub fn at_exit(hook: extern "C" fn()) {
    // SAFETY: the function lives as long as the program.
    unsafe { libc::atexit(hook) };
}

/// For such a hook, in which `exit` must not be called again.
pub fn exit_now(code: i32) -> ! {
    // SAFETY: takes no pointers.
    unsafe { libc::_exit(code) }
}
