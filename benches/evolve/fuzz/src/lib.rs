//! The part of the fuzz target that is not instrumented.

#[path = "../../src/bytes.rs"]
pub mod bytes;

use std::io::{BufWriter, Stdout, Write, stdout};
use std::sync::{LazyLock, Mutex};

pub type Target = fn(&[u8]);

/// Writes the input to stdout after a byte for its length, and calls the subject named in `SUBJECT`.
#[inline(never)]
pub fn execute(subjects: &[(&str, Target)], input: &[u8]) {
    static NAME: LazyLock<String> =
        LazyLock::new(|| std::env::var("SUBJECT").expect("SUBJECT is set"));
    static CHOSEN: std::sync::OnceLock<Target> = std::sync::OnceLock::new();
    static RECORD: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::new(stdout())));

    let length = u8::try_from(input.len()).expect("-max_len is below 256");
    let mut record = RECORD.lock().expect("a panic aborts");
    if record
        .write_all(&[length])
        .and_then(|()| record.write_all(input))
        .is_err()
    {
        // The judge has gone.
        std::process::exit(0);
    }
    CHOSEN.get_or_init(|| {
        let chosen = subjects.iter().find(|(name, _)| *name == *NAME);
        chosen.expect("SUBJECT names a subject").1
    })(input);
}
