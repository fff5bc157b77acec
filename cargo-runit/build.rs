//! Lists the grader's own source, for `bundle` to carry, and digests it, so that a changed grader
//! trusts nothing in the cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The lock file is beside a packaged crate, and one folder up in the workspace.
    let lock = ["Cargo.lock", "../Cargo.lock"]
        .into_iter()
        .find(|path| Path::new(path).exists());
    let mut files = Vec::new();
    for path in ["Cargo.toml", "build.rs", "src", "runtime", "gradescope"]
        .into_iter()
        .chain(lock)
    {
        println!("cargo::rerun-if-changed={path}");
        list(Path::new(path), &mut files)?;
    }
    files.sort();
    let (mut digest, mut entries) = (DefaultHasher::new(), String::new());
    for file in files {
        fs::read(&file)?.hash(&mut digest);
        let name = file.strip_prefix("..").unwrap_or(&file);
        entries += &format!(
            "({name:?}, include_bytes!({:?})),",
            std::path::absolute(&file)?
        );
    }
    println!("cargo::rustc-env=RUNIT_SOURCE_DIGEST={:x}", digest.finish());
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("source.rs"),
        format!("&[{entries}]"),
    )
}

fn list(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_file() {
        files.push(path.to_owned());
        return Ok(());
    }
    fs::read_dir(path)?.try_for_each(|entry| list(&entry?.path(), files))
}
