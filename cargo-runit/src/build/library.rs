//! The solution's package, with room for another text of its module.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use super::recipe::Recipe;
use super::rustc::Toolchain;
use super::survey::Survey;
use crate::cache::{Cache, Key};
use crate::files;

pub struct Library {
    pub(super) toolchain: Toolchain,
    /// Holds the built dependencies.
    pub(super) deps: PathBuf,
    pub(super) recipe: Recipe,
    /// The file that variants and students replace.
    pub(super) module: PathBuf,
    /// Every other file that the library is built from.
    others: Vec<(PathBuf, Vec<u8>)>,
    pub key: Key,
}

impl Library {
    pub fn open(package: &Path, module: &Path, cache: &Cache) -> Result<Library> {
        let survey = Survey::of(package)?;
        let locals = survey.locals()?;
        let lock = fs::read(survey.metadata.workspace_root.join("Cargo.lock"))?;
        let deps_key = Key::of((
            env!("RUNIT_SOURCE_DIGEST"),
            &survey.toolchain,
            &locals,
            lock,
            survey.id.repr.as_str(),
        ));
        let (deps, recipe) = cache.folder(&deps_key, |deps| survey.build(&locals, deps, cache))?;
        let module = fs::canonicalize(module)?;
        ensure!(
            recipe.files.contains(&module),
            "{} is not a part of the solution's library",
            module.display()
        );
        let others = recipe
            .files
            .iter()
            .filter(|file| **file != module)
            .map(|file| Ok((file.clone(), fs::read(file)?)));
        let others = others.collect::<Result<Vec<_>>>()?;
        let key = Key::of((deps_key, &module, &others));
        Ok(Library {
            toolchain: survey.toolchain,
            deps,
            recipe,
            module,
            others,
            key,
        })
    }

    /// Whether its other files may.
    pub fn may_keep_state(&self) -> bool {
        self.others.iter().any(|(_, bytes)| {
            files::decode(bytes)
                .parse()
                .is_ok_and(crate::variants::may_keep_state)
        })
    }

    /// Copies the library into `folder` with another text for its module. Returns the crate's
    /// root and the module, from that folder.
    pub(super) fn lay_out(&self, folder: &Path, module: &str) -> Result<(PathBuf, PathBuf)> {
        let holds_all = |base: &&Path| self.recipe.files.iter().all(|file| file.starts_with(base));
        let base = self
            .module
            .ancestors()
            .skip(1)
            .find(holds_all)
            .context("the library's files share no folder")?;
        let copy = |file: &Path| Path::new("library").join(file.strip_prefix(base).unwrap_or(file));
        self.others
            .iter()
            .try_for_each(|(file, bytes)| files::write(&folder.join(copy(file)), bytes))?;
        files::write(&folder.join(copy(&self.module)), module)?;
        Ok((copy(&self.recipe.root), copy(&self.module)))
    }
}
