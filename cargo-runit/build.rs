//! Digests the grader's own source, so that a changed grader trusts nothing in the cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut digest = DefaultHasher::new();
    for folder in ["src", "runtime"] {
        println!("cargo::rerun-if-changed={folder}");
        add(Path::new(folder), &mut digest)?;
    }
    println!("cargo::rustc-env=RUNIT_SOURCE_DIGEST={:x}", digest.finish());
    Ok(())
}

fn add(path: &Path, digest: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(digest));
    }
    let mut paths = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| add(path, digest))
}
