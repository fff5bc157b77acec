//! The solution as cargo sees it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Node, Package, PackageId, Target};
use fs_err as fs;

use super::rustc::Toolchain;
use crate::cache::Key;
use crate::files;

pub struct Survey {
    pub toolchain: Toolchain,
    pub metadata: Metadata,
    pub id: PackageId,
}

pub fn library_target(package: &Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}

impl Survey {
    pub fn of(package: &Path) -> Result<Survey> {
        let manifest = fs::canonicalize(package.join("Cargo.toml"))
            .context("the solution must be a Cargo package")?;
        let toolchain = Toolchain::find(package)?;
        let mut command = MetadataCommand::new();
        command.current_dir(package).env("RUSTC", toolchain.rustc());
        let metadata = command
            .other_options([format!("--filter-platform={}", toolchain.host())])
            .exec()?;
        let own = metadata
            .packages
            .iter()
            .find(|it| fs::canonicalize(&it.manifest_path).is_ok_and(|path| path == manifest));
        let id = own
            .filter(|own| library_target(own).is_some())
            .context("the solution must be a library package")?
            .id
            .clone();
        let survey = Survey {
            toolchain,
            metadata,
            id,
        };
        ensure!(
            survey
                .node(&survey.id)?
                .deps
                .iter()
                .any(|dep| dep.name == "runit"),
            "add runit to the dev-dependencies in {}",
            manifest.display()
        );
        Ok(survey)
    }

    pub fn node(&self, id: &PackageId) -> Result<&Node> {
        let mut nodes = self
            .metadata
            .resolve
            .iter()
            .flat_map(|resolve| &resolve.nodes);
        nodes
            .find(|node| node.id == *id)
            .context("cargo did not resolve the solution's dependencies")
    }

    /// The solution, and all that its tests are built from.
    pub fn needed(&self) -> Result<Vec<&Package>> {
        let (mut seen, mut open) = (BTreeSet::from([&self.id]), vec![&self.id]);
        while let Some(id) = open.pop() {
            let deps = self.node(id)?.deps.iter();
            let used = deps.filter(|dep| {
                *id == self.id
                    || dep
                        .dep_kinds
                        .iter()
                        .any(|it| it.kind != DependencyKind::Development)
            });
            open.extend(used.map(|dep| &dep.pkg).filter(|&id| seen.insert(id)));
        }
        Ok(seen.into_iter().map(|id| &self.metadata[id]).collect())
    }

    /// The content of each package that is found by path, which can change under one version.
    pub fn locals(&self) -> Result<BTreeMap<String, Key>> {
        let mut locals = BTreeMap::new();
        for package in self
            .needed()?
            .into_iter()
            .filter(|package| package.source.is_none())
        {
            let folder = library_target(package)
                .and_then(|target| target.src_path.parent())
                .context("a dependency has no library")?;
            let mut paths = files::below(folder.as_std_path())?;
            paths.push(package.manifest_path.clone().into());
            paths.extend(
                package
                    .targets
                    .iter()
                    .filter(|it| it.is_custom_build())
                    .map(|it| it.src_path.clone().into()),
            );
            let contents = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
            locals.insert(
                format!("{}@{}", package.name, package.version),
                Key::of((paths, contents)),
            );
        }
        Ok(locals)
    }
}
