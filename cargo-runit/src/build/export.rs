//! Copies packages out of their workspaces, so that they build somewhere else.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package};
use fs_err as fs;
use serde::Serialize;

use super::survey::{Survey, library_target};
use crate::files;

/// Files by their path in what is being made.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// The solution's copy of runit in `runit/`, with its other crates inside it.
pub fn framework(solution: &Path) -> Result<Tree> {
    let survey = Survey::of(solution)?;
    let mut packages = survey.needed()?;
    packages.retain(|package| package.name.starts_with("runit") && package.id != survey.id);
    export(&survey, &packages, |name| {
        if name == "runit" {
            name.into()
        } else {
            Path::new("runit").join(name)
        }
    })
}

/// The solution in `solution/`, and in `packages/` all that it needs and no registry has.
pub fn solution(solution: &Path) -> Result<Tree> {
    let survey = Survey::of(solution)?;
    let mut packages = survey.needed()?;
    packages.retain(|package| {
        !package
            .source
            .as_ref()
            .is_some_and(|source| source.is_crates_io())
    });
    let own = survey.metadata[&survey.id].name.as_str();
    let mut tree = export(&survey, &packages, |name| {
        if name == own {
            "solution".into()
        } else {
            Path::new("packages").join(name)
        }
    })?;
    tree.insert(
        "solution/Cargo.lock".into(),
        fs::read(survey.metadata.workspace_root.join("Cargo.lock"))?,
    );
    Ok(tree)
}

#[derive(Default, Serialize)]
struct Manifest {
    package: About,
    lib: Lib,
    #[serde(skip_serializing_if = "Option::is_none")]
    workspace: Option<toml::Table>,
    features: BTreeMap<String, Vec<String>>,
    #[serde(flatten)]
    needs: Needs,
    target: BTreeMap<String, Needs>,
}

#[derive(Default, Serialize)]
struct About {
    name: String,
    version: String,
    edition: String,
    build: Option<PathBuf>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
struct Lib {
    name: String,
    path: PathBuf,
    proc_macro: bool,
}

/// By section, and then by the name that the code uses.
type Needs = BTreeMap<&'static str, BTreeMap<String, Need>>;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Need {
    package: String,
    version: String,
    path: Option<PathBuf>,
    features: Vec<String>,
    default_features: bool,
    optional: bool,
}

fn export(survey: &Survey, packages: &[&Package], place: impl Fn(&str) -> PathBuf) -> Result<Tree> {
    let mut tree = Tree::new();
    for package in packages {
        let (from, to) = (
            package
                .manifest_path
                .parent()
                .context("a manifest has a folder")?
                .as_std_path(),
            place(&package.name),
        );
        let library = library_target(package).context("a dependency has no library")?;
        let script = package
            .targets
            .iter()
            .find(|target| target.is_custom_build())
            .map(|target| target.src_path.as_std_path());
        // A library may include the README beside its manifest, and a licence may be one folder up.
        let mut paths = files::below(
            library
                .src_path
                .parent()
                .context("a file has a folder")?
                .as_std_path(),
        )?;
        paths.extend(
            script
                .map(Path::to_owned)
                .into_iter()
                .chain(package.readme().map(Into::into)),
        );
        for path in paths.iter().filter(|path| path.is_file()) {
            tree.insert(
                to.join(path.strip_prefix(from).unwrap_or(Path::new("README.md"))),
                fs::read(path)?,
            );
        }
        for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
            tree.extend(
                from.ancestors()
                    .take(2)
                    .find_map(|folder| Some((to.join(name), fs::read(folder.join(name)).ok()?))),
            );
        }

        let is_solution = package.id == survey.id;
        let within = |path: &Path| path.strip_prefix(from).map(Path::to_owned);
        let mut manifest = Manifest {
            package: About {
                name: package.name.to_string(),
                version: package.version.to_string(),
                edition: package.edition.to_string(),
                build: script.map(within).transpose()?,
            },
            lib: Lib {
                name: library.name.clone(),
                path: within(library.src_path.as_std_path())?,
                proc_macro: library.is_proc_macro(),
            },
            workspace: is_solution.then(toml::Table::new),
            features: package.features.clone(),
            ..Manifest::default()
        };
        for dep in package
            .dependencies
            .iter()
            .filter(|dep| is_solution || dep.kind != DependencyKind::Development)
        {
            let up: PathBuf = to.iter().map(|_| "..").collect();
            manifest.add(
                dep,
                packages
                    .iter()
                    .any(|package| package.name == dep.name)
                    .then(|| up.join(place(&dep.name))),
            );
        }
        tree.insert(to.join("Cargo.toml"), toml::to_string(&manifest)?.into());
    }
    Ok(tree)
}

impl Manifest {
    fn add(&mut self, dep: &Dependency, path: Option<PathBuf>) {
        let section = match dep.kind {
            DependencyKind::Development => "dev-dependencies",
            DependencyKind::Build => "build-dependencies",
            _ => "dependencies",
        };
        let needs = match &dep.target {
            Some(target) => self.target.entry(target.to_string()).or_default(),
            None => &mut self.needs,
        };
        let need = Need {
            package: dep.name.clone(),
            version: dep.req.to_string(),
            path,
            features: dep.features.clone(),
            default_features: dep.uses_default_features,
            optional: dep.optional,
        };
        needs
            .entry(section)
            .or_default()
            .insert(dep.rename.clone().unwrap_or(dep.name.clone()), need);
    }
}
