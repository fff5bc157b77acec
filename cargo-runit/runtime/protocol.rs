//! What the grader and a suite's server say to each other. Both compile this file.
//!
//! A message is a count and then that many words. The grader sends a system call filter and gets
//! the list of tests; after that it sends a `Job` and gets a `Reply`, as often as it likes.

use std::io::{self, Read, Write};

/// Far above any real message, so that a corrupt count is an error and not an allocation.
const WORD_LIMIT: u64 = 1 << 22;

/// The switches that a test passed through, one bit each. Switches may share a bit.
pub type Reach = [u64; 4];

/// The word and the bit of a switch.
pub fn reach_bit(site: usize) -> (usize, u64) {
    (site / 64 % 4, 1 << (site % 64))
}

/// How a process that was stopped says why.
pub mod exit {
    pub const FAILED: i32 = 201;
    pub const STEPS: i32 = 202;
    pub const TIME: i32 = 203;
    pub const MEMORY: i32 = 204;
    pub const ABORT: i32 = 205;
}

pub trait Words: Sized {
    fn put(&self, words: &mut Vec<u64>);
    fn take(words: &mut &[u64]) -> Option<Self>;
}

macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name { $($(#[$field_doc])* pub $field: $ty,)* }

        impl Words for $name {
            fn put(&self, words: &mut Vec<u64>) {
                $(self.$field.put(words);)*
            }

            fn take(words: &mut &[u64]) -> Option<Self> {
                Some($name { $($field: Words::take(words)?,)* })
            }
        }
    )*};
}

messages! {
    /// A test in the program.
    Listed {
        number: u64,
        /// Starts with the crate.
        module: String,
        suite: String,
        name: String,
    }

    /// Runs for one process to make in turn, until one does not pass.
    Job {
        /// Which implementation in the merged library is switched on.
        member: u64,
        /// Decides the order of hash maps.
        seed: u64,
        /// Whether a failing test goes on to its end and says why it failed.
        explain: bool,
        /// Whether a skipped test passes.
        may_skip: bool,
        runs: Vec<Run>,
        /// What all the runs together may spend.
        micros: u64,
    }

    /// A test, and what it may spend.
    Run {
        number: u64,
        steps: u64,
        micros: u64,
    }

    Reply {
        passes: Vec<Pass>,
        /// Of the run after the last pass.
        notes: Vec<Note>,
        /// The process's wait status.
        status: u64,
        micros: u64,
    }

    /// What a passing run spent.
    Pass {
        steps: u64,
        micros: u64,
        reach: Reach,
    }

    /// A failed check or an exception.
    Note {
        is_check: bool,
        /// Empty if unknown.
        file: String,
        line: u64,
        lines: Vec<String>,
    }
}

pub fn send(channel: &mut impl Write, message: &impl Words) -> io::Result<()> {
    let mut words = vec![0];
    message.put(&mut words);
    words[0] = words.len() as u64 - 1;
    channel.write_all(
        words
            .iter()
            .map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
            .as_flattened(),
    )
}

pub fn receive<T: Words>(channel: &mut impl Read) -> io::Result<T> {
    let mut count = [0; 8];
    channel.read_exact(&mut count)?;
    let mut bytes = vec![[0; 8]; u64::from_le_bytes(count).min(WORD_LIMIT) as usize];
    channel.read_exact(bytes.as_flattened_mut())?;
    let words: Vec<u64> = bytes.into_iter().map(u64::from_le_bytes).collect();
    T::take(&mut &words[..]).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

impl Words for u64 {
    fn put(&self, words: &mut Vec<u64>) {
        words.push(*self);
    }

    fn take(words: &mut &[u64]) -> Option<Self> {
        words.split_off_first().copied()
    }
}

impl Words for bool {
    fn put(&self, words: &mut Vec<u64>) {
        words.push(u64::from(*self));
    }

    fn take(words: &mut &[u64]) -> Option<Self> {
        u64::take(words).map(|word| word != 0)
    }
}

impl Words for Reach {
    fn put(&self, words: &mut Vec<u64>) {
        words.extend(self);
    }

    fn take(words: &mut &[u64]) -> Option<Self> {
        words.split_off(..4)?.try_into().ok()
    }
}

impl Words for String {
    fn put(&self, words: &mut Vec<u64>) {
        self.chars().map(u64::from).collect::<Vec<_>>().put(words);
    }

    fn take(words: &mut &[u64]) -> Option<Self> {
        Vec::<u64>::take(words)?
            .into_iter()
            .map(|word| char::from_u32(word as u32))
            .collect()
    }
}

impl<T: Words> Words for Vec<T> {
    fn put(&self, words: &mut Vec<u64>) {
        words.push(self.len() as u64);
        self.iter().for_each(|item| item.put(words));
    }

    fn take(words: &mut &[u64]) -> Option<Self> {
        (0..u64::take(words)?).map(|_| T::take(words)).collect()
    }
}
