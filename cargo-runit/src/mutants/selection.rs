//! The options that choose what is mutated and what tests it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package};
use fs_err as fs;
use globset::{Glob, GlobSet, GlobSetBuilder};

use super::mutant::Mutant;
use super::project::Project;
use crate::workspace::{self, Sources};

#[derive(clap::Args)]
pub struct Selection {
    /// Mutate this package [default: the one here, or the workspace's default members]
    #[arg(short, long, value_name = "PACKAGE")]
    package: Vec<String>,
    /// Run only this package's tests [default: those mutated, and all that depend on them]
    #[arg(long, value_name = "PACKAGE")]
    test_package: Vec<String>,
    /// Mutate only these files
    #[arg(short, long, value_name = "GLOB")]
    file: Vec<String>,
    /// Leave these files alone
    #[arg(short, long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Mutate only this function: name, Type::name or a glob
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
}

/// Each pattern matches at any depth, and all that is below it.
fn globs(patterns: &[String], separator: &str) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns
        .iter()
        .map(|pattern| pattern.trim_start_matches("./").trim_end_matches('/'))
    {
        for form in [
            pattern.to_owned(),
            format!("*{separator}{pattern}"),
            format!("{pattern}/*"),
            format!("*/{pattern}/*"),
        ] {
            set.add(Glob::new(&form)?);
        }
    }
    Ok(set.build()?)
}

fn named(workspace: &Metadata, names: &[String]) -> Result<Vec<Package>> {
    let all = || {
        workspace
            .packages
            .iter()
            .map(|package| package.name.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let find = |name: &String| {
        workspace
            .packages
            .iter()
            .find(|package| package.name == name)
            .cloned()
            .with_context(|| format!("no package is named `{name}`; the workspace has {}", all()))
    };
    names.iter().map(find).collect()
}

impl Selection {
    fn packages(&self, workspace: &Metadata) -> Result<[Vec<Package>; 2]> {
        let mut mutated = named(workspace, &self.package)?;
        if mutated.is_empty() {
            mutated = workspace
                .workspace_default_packages()
                .into_iter()
                .cloned()
                .collect();
        }
        let mut tested = named(workspace, &self.test_package)?;
        let mut names: BTreeSet<_> = mutated
            .iter()
            .map(|package| package.name.as_str())
            .collect();
        let depends = |package: &Package, names: &BTreeSet<&str>| {
            package
                .dependencies
                .iter()
                .any(|it| it.path.is_some() && names.contains(it.name.as_str()))
        };
        while let Some(user) = workspace
            .packages
            .iter()
            .find(|it| !names.contains(it.name.as_str()) && depends(it, &names))
        {
            names.insert(&user.name);
        }
        if tested.is_empty() {
            tested.extend(
                workspace
                    .packages
                    .iter()
                    .filter(|it| names.contains(it.name.as_str()))
                    .cloned(),
            );
        }
        Ok([mutated, tested])
    }

    /// For filters that match nothing.
    fn near_names(&self, project: &Project) -> String {
        let (wanted, names): (_, Vec<_>) = match (self.function.first(), self.file.first()) {
            (Some(name), _) => (
                name,
                project.units.iter().map(|unit| unit.name.clone()).collect(),
            ),
            (_, Some(name)) => (
                name,
                project
                    .files
                    .iter()
                    .map(|file| file.path.display().to_string())
                    .collect(),
            ),
            _ => return String::new(),
        };
        format!(
            " in `{wanted}`; the nearest names are {}",
            crate::suggest::nearest(wanted, names)
        )
    }

    /// With `only`, no other file is mutated.
    pub fn survey(&self, folder: &Path, only: Option<&Path>) -> Result<(Project, Vec<Mutant>)> {
        let workspace = workspace::members(folder)?;
        let [mutated, tested] = self.packages(&workspace)?;
        let root = fs::canonicalize(&workspace.workspace_root)?;
        let mut project = Project {
            root,
            mutated: mutated.clone(),
            tested,
            staff_suite: None,
            files: Vec::new(),
            units: Vec::new(),
            sites: 0,
        };
        let (wanted, unwanted, functions) = (
            globs(&self.file, "/")?,
            globs(&self.exclude, "/")?,
            globs(&self.function, "::")?,
        );
        let mut mutants = Vec::new();
        let targets = mutated.iter().flat_map(|package| &package.targets);
        for target in targets.filter(|it| {
            !(it.is_test() || it.is_bench() || it.is_example() || it.is_custom_build())
        }) {
            for (unit, changes) in project.read(
                Sources::of_crate(target.src_path.as_std_path())?,
                target.is_proc_macro(),
            ) {
                let path = &project.files[unit.file].path;
                if unwanted.is_match(path) {
                    continue;
                }
                let is_wanted = (wanted.is_empty() || wanted.is_match(path))
                    && (functions.is_empty() || functions.is_match(&unit.name))
                    && only.is_none_or(|only| project.root.join(path) == only);
                mutants.extend(project.add(unit, if is_wanted { changes } else { Vec::new() })?);
            }
        }
        ensure!(
            !mutants.is_empty(),
            "there is nothing to mutate{}",
            self.near_names(&project)
        );
        mutants.sort_by_key(|mutant| (&project.files[mutant.file].path, mutant.change.bytes.start));
        Ok((project, mutants))
    }
}
