//! Additions to the manifest of a package's copy.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::Table;

use crate::files;

#[derive(Clone)]
pub struct Manifest {
    /// From the top of the workspace.
    pub path: PathBuf,
    pub table: Table,
}

impl super::Mirror {
    pub fn manifest(&self, package: &cargo_metadata::Package) -> Result<Manifest> {
        let path = fs_err::canonicalize(&package.manifest_path)?;
        Ok(Manifest {
            table: files::read_text(&path)?.parse()?,
            path: self.relative(&path)?.to_owned(),
        })
    }
}

impl Manifest {
    pub fn add_dependency(&mut self, name: &str, package: &str, folder: &Path) -> Result<()> {
        let path = folder.display().to_string();
        let all = self
            .table
            .entry("dependencies")
            .or_insert(Table::new().into());
        let all = all
            .as_table_mut()
            .context("`dependencies` must be a table")?;
        all.insert(
            name.into(),
            toml::toml! { package = package path = path }.into(),
        );
        Ok(())
    }

    /// The file of a test target that `add_test` adds.
    pub fn test_file(&self, name: &str) -> PathBuf {
        self.path.with_file_name(format!("{name}.rs"))
    }

    pub fn add_test(&mut self, name: &str) -> Result<()> {
        let path = format!("{name}.rs");
        let all = self
            .table
            .entry("test")
            .or_insert(Vec::<Table>::new().into());
        let all = all.as_array_mut().context("`test` must be a list")?;
        all.push(toml::toml! { name = name path = path }.into());
        Ok(())
    }
}
