//! An assignment's folder: its settings, its staff suite and its implementations.

pub mod settings;
mod starter;
mod variant;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fs_err as fs;
use settings::Settings;
pub use variant::Variant;
use variant::read_variants;

use crate::build::Source;
use crate::cache::Key;
use crate::files;
use crate::variants::Module;

pub struct Assignment {
    pub folder: PathBuf,
    pub settings: Settings,
    pub settings_text: String,
    /// Empty if there is none.
    pub staff_suite: String,
    /// The solution, then the other correct implementations, then the buggy ones.
    pub variants: Vec<Variant>,
}

impl Assignment {
    pub fn load(path: &Path) -> Result<Assignment> {
        let mut assignment = Assignment::outline(path)?;
        let Assignment {
            folder,
            settings,
            variants,
            ..
        } = &mut assignment;
        variants.extend(read_variants(folder, "correct", false)?);
        if settings.tests.is_some() {
            variants.extend(read_variants(folder, "buggy", true)?);
            ensure!(
                variants
                    .iter()
                    .any(|variant| variant.is_buggy && variant.weight > 0.0),
                "[tests] needs bugs to catch: put a .rs file for each in {}",
                folder.join("buggy").display()
            );
        }
        Ok(assignment)
    }

    /// With no variant but the solution.
    pub fn outline(path: &Path) -> Result<Assignment> {
        let file = if path
            .extension()
            .is_some_and(|extension| extension == "toml")
        {
            path.to_owned()
        } else {
            path.join("assignment.toml")
        };
        ensure!(
            file.is_file(),
            "{} is not an assignment: it has no assignment.toml",
            path.display()
        );
        let settings_text = files::read_text(&file)?;
        let settings = Settings::parse(&settings_text, &file)?;
        let folder = fs::canonicalize(&file)?
            .parent()
            .context("a file has a folder")?
            .to_owned();
        let named = |key: &str, path: &Path| {
            files::read_text(&folder.join(path))
                .with_context(|| format!("check {key} in {}", file.display()))
        };

        let staff_suite = settings
            .staff_suite
            .as_ref()
            .map(|path| named("`staff-suite`", path))
            .transpose()?;
        let path = settings.solution.join(&settings.module);
        let text = named("`solution` and `module`", &path)?;
        let solution = Variant {
            name: "solution".into(),
            path,
            text,
            is_buggy: false,
            note: None,
            weight: 1.0,
        };
        Ok(Assignment {
            folder,
            settings,
            settings_text,
            staff_suite: staff_suite.unwrap_or_default(),
            variants: vec![solution],
        })
    }

    /// The same on every machine that has the same files.
    pub fn digest(&self) -> String {
        let variants: Vec<_> = self
            .variants
            .iter()
            .map(|variant| (&variant.name, &variant.text))
            .collect();
        Key::of((&self.settings_text, &self.staff_suite, variants)).to_string()
    }

    pub fn solution(&self) -> PathBuf {
        self.folder.join(&self.settings.solution)
    }

    pub fn staff_source(&self) -> Source<'_> {
        Source {
            name: "the staff suite",
            text: &self.staff_suite,
        }
    }

    pub fn bugs(&self) -> impl Iterator<Item = &Variant> {
        self.variants.iter().filter(|variant| variant.is_buggy)
    }

    /// Each implementation as a whole module, or why it cannot be read as one.
    pub fn modules(&self) -> Result<Vec<Result<Module>>> {
        let parse = |variant: &Variant| {
            Module::parse(&variant.text)
                .map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
        };
        let solution = parse(&self.variants[0]).context("the solution does not compile")?;
        let complete = |module| {
            if solution.is_replaced_by(&module) {
                Ok(module)
            } else {
                solution.overlaid(module)
            }
        };
        Ok(self
            .variants
            .iter()
            .map(|variant| parse(variant).and_then(complete))
            .collect())
    }
}
