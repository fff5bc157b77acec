//! Reading text, and copying and walking folders.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use walkdir::{DirEntry, WalkDir};

/// Text as an editor saved it, with `\n` for each line end.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&fs::read(path)?))
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, contents)?)
}

/// Leaves a file with this content alone, since cargo goes by its time.
pub fn update(path: &Path, contents: &[u8]) -> Result<()> {
    match fs::read(path).is_ok_and(|old| old == contents) {
        true => Ok(()),
        false => write(path, contents),
    }
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, fs::read(from)?)
}

/// Gives a file that will not change a second name, or a copy where that cannot be done.
pub fn link(from: &Path, to: &Path) -> Result<()> {
    if fs::hard_link(from, to).is_err() {
        fs::copy(from, to)?;
    }
    Ok(())
}

/// The files under `folder`, in order, without build output or version control.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !["target", ".git"]
                .iter()
                .any(|name| entry.file_name() == *name)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(wanted)
    {
        files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
    }
    Ok(files)
}
