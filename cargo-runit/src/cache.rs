//! Builds and results, kept by the digest of everything that they depend on.

use std::env;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

pub struct Cache(PathBuf);

const MONTH: Duration = Duration::from_secs(30 * 24 * 60 * 60);

static CLOSED: AtomicBool = AtomicBool::new(false);

/// The name of something in the cache.
#[derive(Clone, Hash)]
pub struct Key(String);

impl Key {
    pub fn of(content: impl Hash) -> Key {
        let mut digest = Digest(blake3::Hasher::new());
        content.hash(&mut digest);
        Key(digest.0.finalize().to_hex()[..32].to_owned())
    }
}

struct Digest(blake3::Hasher);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the whole digest is read instead")
    }
}

impl Cache {
    /// Only its owner can enter it, since it holds the answers.
    pub fn open() -> Result<Cache> {
        let default = || Some(dirs::cache_dir()?.join("runit"));
        let folder = env::var_os("RUNIT_CACHE")
            .map(PathBuf::from)
            .or_else(default);
        let folder = std::path::absolute(
            folder.context("set RUNIT_CACHE to a folder for builds and results")?,
        )?
        .join("private");
        fs::create_dir_all(folder.join("values"))
            .context("set RUNIT_CACHE to a folder that can be written")?;
        crate::process::set_mode(&folder, 0o700)?;
        Ok(Cache(folder))
    }

    /// Removes the builds that have gone unused for a month. Each use writes the lock anew.
    fn prune(&self) -> Result<()> {
        for entry in fs::read_dir(self.0.join("builds"))?.flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            let path = entry.path();
            if path.extension().is_some()
                && age() > Some(MONTH)
                && let Ok(lock) = std::fs::File::open(&path)
                && lock.try_lock().is_ok()
                && age() > Some(MONTH)
            {
                let _ = fs::remove_dir_all(path.with_extension(""));
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    /// Keeps nothing from now on: work whose files are being removed may come to wrong verdicts.
    pub fn close() {
        CLOSED.store(true, Ordering::SeqCst);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn has(&self, key: &Key) -> bool {
        self.0.join("values").join(&key.0).exists()
    }

    /// What `make` gave for this key, now or earlier. An error is not kept.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.value_at(&self.0.join("values").join(&key.0), make)
    }

    fn value_at<T: Serialize + DeserializeOwned>(
        &self,
        path: &Path,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(value) = fs::read(path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(value);
        }
        let value = make()?;
        ensure!(!CLOSED.load(Ordering::SeqCst), "interrupted");
        let file = NamedTempFile::new_in(&self.0)?;
        fs::write(&file, serde_json::to_vec(&value)?)?;
        file.persist(path)?;
        Ok(value)
    }

    /// The same for a value that comes with a folder of files. One process makes it; others wait.
    pub fn folder<T: Serialize + DeserializeOwned>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<(PathBuf, T)> {
        let folder = self.0.join("builds").join(&key.0);
        let _lock = self.lock(&format!("builds/{}.lock", key.0))?;
        let value = self.value_at(&folder.join("built.json"), || {
            // Only now, so that an autograder which builds nothing keeps all that it has.
            self.prune()?;
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder)?;
            make(&folder)
        })?;
        Ok((folder, value))
    }

    pub fn lock(&self, name: &str) -> Result<std::fs::File> {
        let path = self.0.join(name);
        crate::files::write(&path, "")?;
        let file = fs::File::open(path)?.into_file();
        file.lock()?;
        Ok(file)
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
