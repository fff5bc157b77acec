//! The crate that a file belongs to, or one made for it, and a copy of that crate with runit in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Edition, Package};
use fs_err as fs;
use toml::Table;

use crate::cache::{Cache, Key};
use crate::files;
use crate::workspace::{self, Manifest, Mirror, Sources};

/// runit's own crates, for code that does not depend on them. A build from packages has none.
const FRAMEWORK: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/framework.rs"));
/// The name of the test target in which a suite is tried.
pub const TRIAL: &str = "runit_evolved";

pub struct Home {
    pub sources: Sources,
    pub mirror: Mirror,
    /// Absent for a file on its own.
    pub package: Option<Package>,
    /// Its name in code, if other crates can use it.
    pub library: Option<String>,
    /// The options that make cargo pick the crate.
    pub selection: Vec<String>,
    manifest: Manifest,
}

impl Home {
    pub fn of(file: &Path, cache: &Cache) -> Result<Home> {
        let file = fs::canonicalize(file)?;
        ensure!(
            file.is_file(),
            "{} is a folder; name the file that holds the function",
            file.display()
        );
        let folder = file.parent().context("a file has a folder")?;
        let workspace = folder
            .ancestors()
            .any(|it| it.join("Cargo.toml").is_file())
            .then(|| workspace::members(folder))
            .transpose()?;
        for (workspace, package) in workspace
            .iter()
            .flat_map(|it| it.packages.iter().map(move |package| (it, package)))
        {
            let top = fs::canonicalize(package.manifest_path.with_file_name(""))?;
            for target in package
                .targets
                .iter()
                .filter(|it| file.starts_with(&top) && !it.is_custom_build())
            {
                let kinds = [
                    (target.is_bin(), "bin"),
                    (target.is_example(), "example"),
                    (target.is_test(), "test"),
                    (target.is_bench(), "bench"),
                ];
                let kind = kinds.into_iter().find_map(|(is, kind)| is.then_some(kind));
                let sources = Sources::of_crate(target.src_path.as_std_path())?;
                if sources.files.iter().any(|it| it.path == file) {
                    let mirror =
                        Mirror::take(cache, "evolve", workspace.workspace_root.as_std_path())?;
                    let mut manifest = mirror.manifest(package)?;
                    manifest
                        .table
                        .get_mut("lib")
                        .and_then(|it| it.as_table_mut())
                        .map(|it| it.remove("harness"));
                    return Home {
                        manifest,
                        library: kind.is_none().then(|| target.name.replace('-', "_")),
                        selection: vec![
                            kind.map_or("--lib".into(), |kind| format!("--{kind}={}", target.name)),
                        ],
                        package: Some(package.clone()),
                        sources,
                        mirror,
                    }
                    .with_runit(cache);
                }
            }
        }
        let (mirror, path) = (
            Mirror::take(cache, "evolve", folder)?,
            file.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        );
        let manifest = toml::toml! {
            [package]
            name = "subject"
            edition = "2024"
            build = false
            [lib]
            path = path
        };
        let (sources, selection) = (Sources::of_crate(&file)?, vec!["--lib".into()]);
        Home {
            sources,
            mirror,
            package: None,
            library: None,
            selection,
            manifest: Manifest {
                path: "Cargo.toml".into(),
                table: manifest,
            },
        }
        .with_runit(cache)
    }

    pub fn has_runit(&self) -> bool {
        self.package
            .iter()
            .flat_map(|package| &package.dependencies)
            .any(|dependency| dependency.name == "runit")
    }

    /// Whether other crates must be declared with `extern crate`.
    pub fn is_2015(&self) -> bool {
        self.package
            .as_ref()
            .is_some_and(|package| package.edition == Edition::E2015)
    }

    fn with_runit(mut self, cache: &Cache) -> Result<Home> {
        if !self.has_runit() {
            ensure!(
                !FRAMEWORK.is_empty(),
                "put the file in a Cargo package that has runit among its dev-dependencies"
            );
            let (folder, ()) = cache.folder(&Key::of(FRAMEWORK), |folder| {
                FRAMEWORK
                    .iter()
                    .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
                let mut top: Table = files::read_text(&folder.join("Cargo.toml"))?.parse()?;
                top["workspace"]["members"] = vec!["runit", "runit-gen", "runit-macros"].into();
                files::write(&folder.join("Cargo.toml"), top.to_string())
            })?;
            self.manifest
                .add_dependency("runit", "runit", &folder.join("runit"))?;
        }
        Ok(self)
    }

    /// Where a suite is tried as a test target of its own, from the top of the copy.
    pub fn trial(&self) -> PathBuf {
        self.manifest.test_file(TRIAL)
    }

    /// Fills the copy, with some files changed, and returns `cargo test` for the package.
    pub fn cargo_test(&self, mut changed: BTreeMap<PathBuf, String>) -> Result<Command> {
        let mut manifest = self.manifest.clone();
        if changed.contains_key(&self.trial()) {
            manifest.add_test(TRIAL)?;
        }
        changed.insert(manifest.path, manifest.table.to_string());
        for file in self.sources.files.iter().filter(|_| self.package.is_none()) {
            changed
                .entry(self.mirror.relative(&file.path)?.to_owned())
                .or_insert_with(|| file.text.clone());
        }
        let root = &self.sources.files[0];
        if self.is_2015() && !root.text.contains("extern crate runit") {
            let text = changed.entry(self.mirror.relative(&root.path)?.to_owned());
            *text.or_insert_with(|| root.text.clone()) += "\n#[cfg(test)] extern crate runit;\n";
        }
        self.mirror.fill(self.package.is_some(), &changed)?;
        let mut command = self.mirror.cargo("test")?;
        command.args([
            "--features=runit/evolve",
            "--package",
            self.package.as_ref().map_or("subject", |it| &it.name),
        ]);
        let settings = [
            "opt-level=2",
            "package.runit.opt-level=0",
            "incremental=false",
            "debug=0",
        ];
        command.args(settings.map(|setting| format!("--config=profile.test.{setting}")));
        Ok(command)
    }
}
