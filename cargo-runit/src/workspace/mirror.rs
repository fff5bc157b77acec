//! A copy of a workspace in the cache. It stays between runs, so that cargo rebuilds only what differs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

use crate::cache::Cache;
use crate::files;

/// The most bytes in a workspace, without its build output.
const SIZE_LIMIT: u64 = 2 << 30;

pub struct Mirror {
    /// Holds the copy, its build output and the caller's own files.
    pub home: PathBuf,
    pub copy: PathBuf,
    /// The user's.
    pub original: PathBuf,
    _lock: std::fs::File,
}

fn is_wanted(entry: &DirEntry) -> bool {
    let is_output = || {
        entry.path().join("CACHEDIR.TAG").exists()
            || entry.file_name() == "target" && entry.path().with_file_name("Cargo.toml").exists()
    };
    let is_other = || {
        [".git", ".hg", ".jj", "node_modules"]
            .iter()
            .any(|name| entry.file_name() == *name)
    };
    entry.depth() == 0 || !(is_other() || entry.file_type().is_dir() && is_output())
}

impl Mirror {
    /// The first of this command's places that no other run is using.
    pub fn take(cache: &Cache, command: &str, original: &Path) -> Result<Mirror> {
        let mut slot = 0;
        loop {
            let home = cache.path(&format!("{command}/{slot}"));
            fs::create_dir_all(&home)?;
            let home = fs::canonicalize(home)?;
            let lock = fs::File::create(home.join("lock"))?.into_file();
            match lock.try_lock() {
                Ok(()) => {
                    return Ok(Mirror {
                        copy: home.join("copy"),
                        home,
                        original: fs::canonicalize(original)?,
                        _lock: lock,
                    });
                }
                Err(std::fs::TryLockError::WouldBlock) => slot += 1,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// A path of the user's, from the top of the workspace.
    pub fn relative<'a>(&self, path: &'a Path) -> Result<&'a Path> {
        path.strip_prefix(&self.original)
            .with_context(|| format!("{} is outside {}", path.display(), self.original.display()))
    }

    /// Makes the copy hold the user's files if `whole`, with `changed` in place of or beside them.
    pub fn fill(&self, whole: bool, changed: &BTreeMap<PathBuf, String>) -> Result<()> {
        let (mut wanted, mut size) = (BTreeMap::new(), 0);
        // Links are followed, or a write to the copy could go through one.
        let walk = WalkDir::new(&self.original)
            .follow_links(true)
            .max_depth(if whole { usize::MAX } else { 0 });
        let outside_the_cache =
            |entry: &DirEntry| self.home.ancestors().nth(2) != Some(entry.path());
        for entry in walk
            .into_iter()
            .filter_entry(|entry| is_wanted(entry) && outside_the_cache(entry))
            .flatten()
        {
            if entry.file_type().is_file() {
                size += entry.metadata()?.len();
                ensure!(
                    size <= SIZE_LIMIT,
                    "{} holds over 2 GB, which is too much to copy",
                    self.original.display()
                );
                wanted.insert(
                    self.relative(entry.path())?.to_owned(),
                    Some(entry.into_path()),
                );
            }
        }
        wanted.extend(changed.keys().map(|path| (path.clone(), None)));
        for entry in WalkDir::new(&self.copy)
            .min_depth(1)
            .contents_first(true)
            .into_iter()
            .flatten()
        {
            let path = entry.path().strip_prefix(&self.copy)?;
            if entry.file_type().is_dir() {
                let _ = fs::remove_dir(entry.path());
            } else if !wanted.contains_key(path) && path != "Cargo.lock" {
                fs::remove_file(entry.path())?;
            }
        }
        for (path, from) in wanted {
            let bytes = match &from {
                Some(from) => fs::read(from)?,
                None => changed[&path].clone().into_bytes(),
            };
            self.write(&path, &bytes)?;
            if let Some(from) = from {
                let mode = std::os::unix::fs::MetadataExt::mode(&fs::metadata(from)?);
                crate::process::set_mode(&self.copy.join(path), mode & 0o777 | 0o600)?;
            }
        }
        Ok(())
    }

    /// `path` is from the top of the copy.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let manifest = path
            .ends_with("Cargo.toml")
            .then(|| self.moved_manifest(path, bytes))
            .flatten();
        files::update(
            &self.copy.join(path),
            manifest.as_ref().map_or(bytes, String::as_bytes),
        )
    }

    fn moved_manifest(&self, path: &Path, bytes: &[u8]) -> Option<String> {
        let mut manifest: Table = files::decode(bytes).parse().ok()?;
        self.anchor(&mut manifest, self.original.join(path).parent()?);
        if path == "Cargo.toml" {
            // Or cargo would look for a workspace above the cache.
            manifest.entry("workspace").or_insert(Table::new().into());
        }
        Some(manifest.to_string())
    }

    /// Points each path at the copy if it is in the workspace, and otherwise at the original.
    fn anchor(&self, table: &mut Table, folder: &Path) {
        for (key, value) in table {
            match value {
                Value::Table(inner) => self.anchor(inner, folder),
                Value::String(path) if key == "path" => {
                    let Ok(target) = fs::canonicalize(folder.join(&*path)) else {
                        continue;
                    };
                    match target.strip_prefix(&self.original) {
                        Ok(_) if Path::new(path).is_relative() => {}
                        Ok(inside)
                            if !target.starts_with(
                                self.home.ancestors().nth(2).unwrap_or(&self.home),
                            ) =>
                        {
                            *path = self.copy.join(inside).display().to_string()
                        }
                        _ => *path = target.display().to_string(),
                    }
                }
                _ => {}
            }
        }
    }
}
