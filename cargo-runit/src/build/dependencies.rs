//! Has cargo build the solution's dependencies, once. After that, rustc is called directly.

use std::collections::BTreeMap;
use std::env::consts::DLL_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Message, PackageId};
use fs_err as fs;

use super::recipe::{Extern, Recipe};
use super::rustc::{self, joined, output};
use super::survey::{Survey, library_target};
use crate::cache::{Cache, Key};
use crate::files;

const RUNTIME: [(&str, &str); 5] = [
    ("lib.rs", include_str!("../../runtime/lib.rs")),
    ("platform.rs", include_str!("../../runtime/platform.rs")),
    ("probe.rs", include_str!("../../runtime/probe.rs")),
    ("protocol.rs", include_str!("../../runtime/protocol.rs")),
    ("serve.rs", include_str!("../../runtime/serve.rs")),
];

/// Optimised macros would take longer to build than they save on a large class.
const PROFILE: [&str; 5] = [
    "debug=0",
    "incremental=false",
    "panic='unwind'",
    "debug-assertions=true",
    "build-override.debug-assertions=false",
];

impl Survey {
    fn cargo(&self, subcommand: &str, cache: &Cache) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .arg(subcommand)
            .current_dir(&self.metadata.workspace_root)
            .env("RUSTC", self.toolchain.rustc());
        command
            .env("CARGO_TARGET_DIR", cache.path("cargo"))
            .env("CARGO_ENCODED_RUSTFLAGS", "");
        command.args(PROFILE.map(|setting| format!("--config=profile.dev.{setting}")));
        command
    }

    pub fn build(
        &self,
        locals: &BTreeMap<String, Key>,
        deps: &Path,
        cache: &Cache,
    ) -> Result<Recipe> {
        eprintln!("Building the solution's dependencies");
        let _lock = cache.lock("cargo.lock")?;
        // Cargo goes by file times, which say nothing in a build folder that assignments share.
        for (name, content) in locals {
            let stamp = cache.path(&format!("stamps/{name}"));
            if !fs::read_to_string(&stamp).is_ok_and(|old| old == content.to_string()) {
                output(
                    self.cargo("clean", cache)
                        .args(["--package", name.split('@').next().unwrap_or(name)]),
                )?;
                files::write(&stamp, content.to_string())?;
            }
        }
        let mut command = self.cargo("test", cache);
        let printed = output(command.args([
            "--no-run",
            "--lib",
            "--message-format=json-render-diagnostics",
            "--package",
            &self.id.repr,
        ]))?;
        let messages = Message::parse_stream(printed.as_bytes()).collect::<Result<Vec<_>, _>>()?;
        let mut built = BTreeMap::new();
        for message in &messages {
            let Message::CompilerArtifact(
                artifact @ Artifact {
                    executable: None, ..
                },
            ) = message
            else {
                continue;
            };
            let Some(file) = artifact.filenames.iter().find(|file| {
                file.as_str().ends_with(".rlib") || file.as_str().ends_with(DLL_SUFFIX)
            }) else {
                continue;
            };
            let name = file.file_name().unwrap_or_default().to_owned();
            if artifact.package_id != self.id {
                files::link(file.as_std_path(), &deps.join(&name))?;
                // A package that a macro uses too is built twice, and that build has no debug assertions.
                if artifact.profile.debug_assertions || !built.contains_key(&artifact.package_id) {
                    built.insert(&artifact.package_id, name);
                }
            }
        }
        let recipe = self.recipe(&built, &messages, deps)?;
        self.build_runtime(&recipe, &built, deps)?;
        Ok(recipe)
    }

    fn recipe(
        &self,
        built: &BTreeMap<&PackageId, String>,
        messages: &[Message],
        deps: &Path,
    ) -> Result<Recipe> {
        let package = &self.metadata[&self.id];
        let target = library_target(package).context("the solution has no library")?;
        let externs = self.node(&self.id)?.deps.iter().filter_map(|dep| {
            let is = |kind| dep.dep_kinds.iter().any(|it| it.kind == kind);
            let file = built
                .get(&dep.pkg)
                .filter(|_| is(DependencyKind::Normal) || is(DependencyKind::Development))?
                .clone();
            Some(Extern {
                name: dep.name.clone(),
                file,
                only_for_tests: !is(DependencyKind::Normal),
            })
        });
        let mut recipe = Recipe {
            name: target.name.replace('-', "_"),
            edition: target.edition.to_string(),
            root: fs::canonicalize(&target.src_path)?,
            files: Vec::new(),
            externs: externs.collect(),
            cfgs: Vec::new(),
            env: vec![
                ("CARGO_PKG_NAME".into(), package.name.to_string()),
                ("CARGO_PKG_VERSION".into(), package.version.to_string()),
            ],
        };
        for message in messages {
            match message {
                Message::CompilerArtifact(it) if it.package_id == self.id => recipe
                    .cfgs
                    .extend(it.features.iter().map(|name| format!("feature={name:?}"))),
                Message::BuildScriptExecuted(script) if script.package_id == self.id => {
                    recipe.cfgs.extend(script.cfgs.iter().cloned());
                    recipe.env.extend(
                        script
                            .env
                            .iter()
                            .cloned()
                            .chain([("OUT_DIR".into(), script.out_dir.to_string())]),
                    );
                }
                _ => {}
            }
        }
        let mut list = Command::new(self.toolchain.rustc());
        list.args(recipe.args(deps, false))
            .arg("--emit=dep-info=-")
            .arg(&recipe.root)
            .envs(recipe.env.iter().cloned());
        let files = rustc::inputs(&output(&mut list)?).0;
        recipe.files = files
            .iter()
            .map(fs::canonicalize)
            .collect::<Result<_, _>>()?;
        Ok(recipe)
    }

    fn build_runtime(
        &self,
        recipe: &Recipe,
        built: &BTreeMap<&PackageId, String>,
        deps: &Path,
    ) -> Result<()> {
        let source = tempfile::tempdir()?;
        RUNTIME
            .iter()
            .try_for_each(|(name, text)| fs::write(source.path().join(name), text))?;
        let runit = recipe
            .externs
            .iter()
            .find(|it| it.name == "runit")
            .context("cargo did not build runit")?;
        let libc = built
            .iter()
            .find(|(id, _)| self.metadata[id].name == "libc")
            .context("this is not the runit that cargo-runit works with")?
            .1;
        let mut command = Command::new(self.toolchain.rustc());
        command.args([
            "--edition=2024",
            "--crate-type=rlib",
            "--crate-name=__runit_runtime",
            "--cap-lints=allow",
            "-Copt-level=2",
            "lib.rs",
        ]);
        command.args([
            joined("--extern=runit=", &deps.join(&runit.file)),
            joined("--extern=libc=", &deps.join(libc)),
        ]);
        command
            .args([joined("-Ldependency=", deps), joined("--out-dir=", deps)])
            .current_dir(source.path());
        output(&mut command).context("the solution's runit and this cargo-runit do not work together: take both from one release")?;
        for file in rustc::standard_library(&self.toolchain.libdir)? {
            fs::copy(&file, deps.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }
}
