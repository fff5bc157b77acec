//! Reads a zip in place. Its paths only label its members, so none can lead anywhere.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::entry::{Content, Entry};
use super::names;
use super::search::DEPTH_LIMIT;

const MEMBER_LIMIT: usize = 2_000_000;

trait Bytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> Bytes for T {}

/// A file in a zip. All share one open file and one parsed directory.
#[derive(Clone)]
pub struct Member {
    archive: Arc<Mutex<ZipArchive<Box<dyn Bytes>>>>,
    index: usize,
    pub size: u64,
}

impl Member {
    pub fn copy_to(&self, to: &mut impl Write) -> Result<()> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = archive.by_index(self.index)?;
        io::copy(&mut file.by_ref().take(self.size), to)?;
        // Reaching the end also compares the checksum.
        ensure!(file.read(&mut [0])? == 0, "it is larger than its zip says");
        Ok(())
    }
}

#[derive(Default)]
struct Folder {
    folders: BTreeMap<String, Folder>,
    files: Vec<Entry>,
}

impl Folder {
    fn into_entries(self) -> Vec<Entry> {
        let folders = self.folders.into_iter().map(|(name, folder)| Entry {
            name,
            content: Content::ZippedFolder(folder.into_entries().into()),
        });
        folders.chain(self.files).collect()
    }
}

/// The entries at the top of a zip.
pub fn list(bytes: impl Read + Seek + Send + 'static) -> Result<Vec<Entry>> {
    let zip = ZipArchive::new(Box::new(bytes) as Box<dyn Bytes>);
    let archive = Arc::new(Mutex::new(zip.context("it is damaged, or not a zip")?));
    let zip = archive.lock().unwrap_or_else(PoisonError::into_inner);
    ensure!(
        zip.len() <= MEMBER_LIMIT,
        "it has more than {MEMBER_LIMIT} entries"
    );
    let mut top = Folder::default();
    for index in 0..zip.len() {
        let data = zip.by_index_data(index)?;
        // macOS writes UTF-8 without saying so.
        let path = match (str::from_utf8(data.name_raw()), data.name()) {
            (Err(_), Ok(legacy)) => legacy,
            _ => String::from_utf8_lossy(data.name_raw()),
        };
        let is_folder = path.ends_with(['/', '\\']);
        // A path is cut well past the depth at which the search refuses its owner.
        let mut parts: Vec<_> = path
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."))
            .take(2 * DEPTH_LIMIT)
            .collect();
        let file = parts.pop_if(|_| !is_folder);
        let kept = parts.iter().take_while(|part| !names::is_litter(part));
        let folder = kept.fold(&mut top, |folder, part| {
            folder.folders.entry(names::readable(part)).or_default()
        });
        if let Some(name) = file
            && !data.is_symlink()
            && !parts.into_iter().chain(file).any(names::is_litter)
        {
            folder.files.push(Entry {
                name: names::readable(name),
                content: Content::ZippedFile(Member {
                    archive: Arc::clone(&archive),
                    index,
                    size: data.size(),
                }),
            });
        }
    }
    Ok(top.into_entries())
}
