//! A file or folder, which reads the same on disk and in a zip. Links and litter are never listed.

use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use fs_err as fs;

use super::archive::{self, Member};
use super::names;

/// The most that is unpacked in the search for one file.
pub const UNPACKED_LIMIT: u64 = 1 << 30;
/// What is larger waits in a nameless temporary file.
const IN_MEMORY: usize = 8 << 20;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Folder(PathBuf),
    File(PathBuf),
    ZippedFolder(Arc<[Entry]>),
    ZippedFile(Member),
}

impl Entry {
    pub fn at(path: &Path) -> Result<Entry> {
        let path = fs::canonicalize(path)?;
        Ok(Entry::on_disk(path.is_dir(), path))
    }

    fn on_disk(is_folder: bool, path: PathBuf) -> Entry {
        Entry {
            name: names::readable(&path.file_name().unwrap_or_default().to_string_lossy()),
            content: match is_folder {
                true => Content::Folder(path),
                false => Content::File(path),
            },
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder(_) | Content::ZippedFolder(_))
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && self.name.to_lowercase().ends_with(".zip")
    }

    pub fn is_source(&self) -> bool {
        !self.is_folder() && names::source_stem(&self.name).is_some()
    }

    pub fn has_children(&self) -> bool {
        self.is_folder() || self.is_zip()
    }

    pub fn could_be_work(&self) -> bool {
        self.has_children() || self.is_source()
    }

    /// The name without a file's extension.
    pub fn stem(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, _)) if !self.is_folder() => stem.strip_suffix(".rs").unwrap_or(stem),
            _ => &self.name,
        }
    }

    /// In bytes, as its folder or zip declares it.
    pub fn size(&self) -> Result<u64> {
        Ok(match &self.content {
            Content::File(path) => fs::metadata(path)?.len(),
            Content::ZippedFile(member) => member.size,
            Content::Folder(_) | Content::ZippedFolder(_) => 0,
        })
    }

    /// What is in this folder or zip, in order of name.
    pub fn children(&self) -> Result<Vec<Entry>> {
        let mut children = match &self.content {
            Content::Folder(path) => list(path)?,
            Content::ZippedFolder(children) => children.to_vec(),
            Content::File(path) => archive::list(BufReader::new(fs::File::open(path)?))?,
            Content::ZippedFile(_) => archive::list(self.unpacked()?)?,
        };
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    pub fn unpacked(&self) -> Result<impl Read + Seek + Send + use<>> {
        ensure!(
            self.size()? <= UNPACKED_LIMIT,
            "it is larger than {} GiB",
            UNPACKED_LIMIT >> 30
        );
        let mut copy = tempfile::spooled_tempfile(IN_MEMORY);
        self.copy_to(&mut copy)?;
        copy.rewind()?;
        Ok(BufReader::new(copy))
    }

    /// Writes no more than `size` bytes.
    pub fn copy_to(&self, to: &mut impl Write) -> Result<()> {
        match &self.content {
            Content::File(path) => {
                io::copy(&mut fs::File::open(path)?.take(self.size()?), to)?;
                Ok(())
            }
            Content::ZippedFile(member) => member.copy_to(to),
            Content::Folder(_) | Content::ZippedFolder(_) => bail!("{} is a folder", self.name),
        }
    }
}

fn list(folder: &Path) -> Result<Vec<Entry>> {
    let mut children = Vec::new();
    for child in fs::read_dir(folder)? {
        let child = child?;
        let kind = child.file_type()?;
        // A link could lead to the solution.
        if (kind.is_dir() || kind.is_file())
            && !names::is_litter(&child.file_name().to_string_lossy())
        {
            children.push((child.path(), kind.is_dir()));
        }
    }
    // Names that read alike must come in one order on every shard.
    children.sort();
    let entry = |(path, is_folder)| Entry::on_disk(is_folder, path);
    Ok(children.into_iter().map(entry).collect())
}
