//! The file that a worker's stdout and stderr go to, divided among its tests.

use std::fs::File;
use std::io;

use crate::platform;

/// A test that prints more than this is stopped.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// How much of each end of a test's output is kept for the report.
const KEPT: u64 = 4 << 10;
/// How much of a test's output is passed on live.
const ECHOED: u64 = 1 << 20;

pub struct Capture {
    pub file: File,
    /// Where the running test's output starts.
    start: u64,
    echoed: u64,
}

impl Capture {
    pub fn new() -> io::Result<Self> {
        Ok(Capture {
            file: platform::scratch_file()?,
            start: 0,
            echoed: 0,
        })
    }

    pub fn end(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn printed(&self, end: u64) -> u64 {
        end.saturating_sub(self.start)
    }

    /// What the running test has printed since the last call.
    pub fn echo(&mut self, end: u64) -> Vec<u8> {
        let (from, limit) = (self.echoed.max(self.start), self.start + ECHOED);
        self.echoed = end;
        let mut bytes = self.read(from, end.min(limit));
        if (from..end).contains(&limit) {
            bytes.extend_from_slice(b"\n[the rest of this test's output is left out]\n");
        }
        bytes
    }

    /// Both ends of the running test's output. The next test's starts at `end`.
    pub fn take(&mut self, end: u64) -> String {
        let start = std::mem::replace(&mut self.start, end);
        let text = |from, to| String::from_utf8_lossy(&self.read(from, to)).into_owned();
        if end <= start {
            String::new()
        } else if end - start <= 2 * KEPT {
            text(start, end)
        } else {
            let gap = end - start - 2 * KEPT;
            format!(
                "{}\n[{gap} bytes left out]\n{}",
                text(start, start + KEPT),
                text(end - KEPT, end)
            )
        }
    }

    /// The end of the running test's output, where the runtime says why it aborts.
    pub fn last_words(&self, end: u64) -> String {
        String::from_utf8_lossy(&self.read(end.saturating_sub(4 * KEPT).max(self.start), end))
            .into_owned()
    }

    fn read(&self, from: u64, to: u64) -> Vec<u8> {
        let mut bytes = vec![0; to.saturating_sub(from) as usize];
        let length = platform::read_at(&self.file, &mut bytes, from).unwrap_or(0);
        bytes.truncate(length);
        bytes
    }
}
