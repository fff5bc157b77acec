//! What is mutated and what tests it: packages, their files, and the units of code in those.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package};
use fs_err as fs;
use globset::{Glob, GlobSet, GlobSetBuilder};
use syn::Safety;
use syn::spanned::Spanned;

use super::mutant::{Change, File, Mutant, Region, Status};
use super::{equivalent, operators};
use crate::workspace::{self, Function, Sources};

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

pub struct Project {
    pub root: PathBuf,
    pub mutated: Vec<Package>,
    pub tested: Vec<Package>,
    /// If there is one, no other test is run.
    pub staff_suite: Option<String>,
    pub files: Vec<File>,
    /// Those without mutants too, since an endless loop may be in any of them.
    pub units: Vec<Unit>,
    pub sites: usize,
}

/// A function, or the value of a constant.
pub struct Unit {
    pub file: usize,
    pub name: String,
    pub bytes: Range<usize>,
    /// Absent for what is run while compiling.
    pub function: Option<Function>,
    pub is_conditional: bool,
    /// Its own first, and then one for each region in it that has mutants.
    pub sites: Vec<(Region, usize)>,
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
        let (wanted, mut names): (_, Vec<_>) = match (self.function.first(), self.file.first()) {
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
        names.sort_by_key(|name| {
            strsim::levenshtein(name.rsplit([':', '/']).next().unwrap_or(name), wanted)
        });
        names.truncate(3);
        format!(" in `{wanted}`; the nearest names are {}", names.join(", "))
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

impl Project {
    /// A file that two crates share is taken once.
    fn read(&mut self, sources: Sources, is_macro: bool) -> Vec<(Unit, Vec<Change>)> {
        let mut places = HashMap::new();
        for (at, source) in sources.files.into_iter().enumerate() {
            if let Ok(path) = source.path.strip_prefix(&self.root)
                && self.files.iter().all(|file| file.path != path)
            {
                places.insert(at, self.files.len());
                self.files.push(File {
                    path: path.to_owned(),
                    text: source.text,
                });
            }
        }
        let unit = |file, name, bytes, is_conditional| Unit {
            file,
            name,
            bytes,
            is_conditional,
            function: None,
            sites: Vec::new(),
        };
        let constants = sources.constants.into_iter().filter_map(|constant| {
            let file = *places.get(&constant.file)?;
            let changes = operators::of_constant(&self.files[file].text, &constant.value);
            Some((
                unit(
                    file,
                    constant.name,
                    constant.value.span().byte_range(),
                    constant.is_conditional,
                ),
                changes,
            ))
        });
        let functions = sources.functions.into_iter().filter_map(|function| {
            let file = *places.get(&function.file)?;
            let is_skipped =
                matches!(function.signature.safety, Safety::Unsafe(_)) || function.marks.is_skipped;
            let changes =
                operators::of_function(&self.files[file].text, &function.signature, &function.body);
            let unit = unit(
                file,
                function.name(),
                function.bytes.clone(),
                function.marks.is_conditional && !is_macro,
            );
            (!is_skipped).then(|| {
                (
                    Unit {
                        function: (!is_macro).then_some(function),
                        ..unit
                    },
                    changes,
                )
            })
        });
        constants.chain(functions).collect()
    }

    fn add(&mut self, mut unit: Unit, changes: Vec<Change>) -> Result<Vec<Mutant>> {
        let mut sites = HashMap::new();
        for region in [&Region::Function]
            .into_iter()
            .chain(changes.iter().map(|change| &change.region))
        {
            sites.entry(region.clone()).or_insert_with(|| {
                unit.sites.push((region.clone(), self.sites));
                self.sites += 1;
                self.sites - 1
            });
        }
        let heading = unit.function.as_ref().map_or(unit.bytes.start, |it| {
            it.signature.span().byte_range().start
        });
        let mutant = |change: Change| {
            let reason = |byte| equivalent::reason(&self.files[unit.file], &change, byte);
            Ok(Mutant {
                unit: self.units.len(),
                file: unit.file,
                site: sites.get(&change.region).copied(),
                status: Status::Pending,
                reason: reason(change.bytes.start)?.or(reason(heading)?),
                covered_by: Vec::new(),
                killed_by: Vec::new(),
                change,
            })
        };
        let mutants = changes.into_iter().map(mutant).collect();
        self.units.push(unit);
        mutants
    }
}
