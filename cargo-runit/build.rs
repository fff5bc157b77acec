//! Lists the grader's own source, for `bundle` to carry, and digests it, so that a changed grader
//! trusts nothing in the cache. Lists the framework's too, for `evolve` to lend to a crate without it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The lock file is beside a packaged crate, and one folder up in the workspace.
    let lock = ["Cargo.lock", "../Cargo.lock"]
        .into_iter()
        .find(|path| Path::new(path).exists());
    let own = ["Cargo.toml", "build.rs", "src", "runtime", "gradescope"];
    let digest = embed("source.rs", own.into_iter().chain(lock).map(PathBuf::from))?;
    println!("cargo::rustc-env=RUNIT_SOURCE_DIGEST={digest:x}");

    let crates = ["../runit", "../runit-gen", "../runit-macros"].map(Path::new);
    let parts = crates
        .iter()
        .flat_map(|folder| ["Cargo.toml", "src"].map(|part| folder.join(part)));
    let in_workspace = lock == Some("../Cargo.lock");
    embed(
        "framework.rs",
        parts
            .chain(["../Cargo.toml".into()])
            .filter(|_| in_workspace),
    )?;
    Ok(())
}

/// Writes the files as a list of names and contents, and returns their digest.
fn embed(name: &str, paths: impl Iterator<Item = PathBuf>) -> io::Result<u64> {
    let mut files = Vec::new();
    for path in paths {
        println!("cargo::rerun-if-changed={}", path.display());
        list(&path, &mut files)?;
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
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join(name), format!("&[{entries}]"))?;
    Ok(digest.finish())
}

fn list(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_file() {
        files.push(path.to_owned());
        return Ok(());
    }
    fs::read_dir(path)?.try_for_each(|entry| list(&entry?.path(), files))
}
