//! A file for a child's input or output. Unlike a pipe, it never makes either side wait.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

pub struct Spool {
    file: File,
    path: PathBuf,
    #[cfg(not(target_os = "linux"))]
    _name: tempfile::TempPath,
}

impl Spool {
    #[cfg(target_os = "linux")]
    pub fn new() -> io::Result<Spool> {
        use rustix::fs::{MemfdFlags, memfd_create};
        use std::os::fd::AsRawFd;
        let file = File::from(memfd_create("runit", MemfdFlags::CLOEXEC)?);
        let path = format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into();
        Ok(Spool { file, path })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new() -> io::Result<Spool> {
        let (file, _name) = tempfile::NamedTempFile::new()?.into_parts();
        let path = _name.to_path_buf();
        Ok(Spool { file, path, _name })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For a child to write to. It starts again from the top after `fill`.
    pub fn writer(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub fn fill(&self, bytes: &[u8]) -> io::Result<()> {
        self.file.set_len(0)?;
        (&self.file).rewind()?;
        self.file.write_all_at(bytes, 0)
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        self.tail(u64::MAX)
    }

    pub fn tail(&self, most: u64) -> io::Result<Vec<u8>> {
        let size = self.size()?;
        let mut bytes = vec![0; size.min(most) as usize];
        self.file
            .read_exact_at(&mut bytes, size.saturating_sub(most))?;
        Ok(bytes)
    }
}
