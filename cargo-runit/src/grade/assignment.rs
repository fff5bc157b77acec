//! An assignment's folder: its settings, its staff suite and its implementations.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use fs_err as fs;

use super::settings::{Amount, Settings, did_you_mean};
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

pub struct Variant {
    pub name: String,
    /// From the assignment's folder.
    pub path: PathBuf,
    pub text: String,
    pub is_buggy: bool,
    /// A bug's hint, or the freedom that a correct implementation uses.
    pub note: Option<String>,
    pub weight: f64,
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

fn read_variants(assignment: &Path, folder: &str, is_buggy: bool) -> Result<Vec<Variant>> {
    let mut variants: Vec<Variant> = Vec::new();
    let paths = if assignment.join(folder).is_dir() {
        files::sources(&assignment.join(folder))?
    } else {
        Vec::new()
    };
    for file in paths.iter().filter(|path| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
    }) {
        let name = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name.starts_with('.') {
            continue;
        }
        let (path, text) = (
            file.strip_prefix(assignment)?.to_owned(),
            files::read_text(file)?,
        );
        ensure!(
            variants.iter().all(|other| other.name != name),
            "{}: another variant has this name",
            path.display()
        );
        if let Some(help) = misspelt_key(&text) {
            bail!(
                "{}: unknown key in the opening comment{help}",
                path.display()
            );
        }
        let amount = |text: String| {
            text.parse()
                .ok()
                .and_then(|number: f64| Amount::try_from(number).ok())
        };
        let weight = header(&text, "weight").map_or(Some(Amount(1.0)), amount);
        let weight = weight
            .with_context(|| {
                format!(
                    "{}: a weight is a number from 0 up, such as 1.5",
                    path.display()
                )
            })?
            .0;
        let note = header(&text, if is_buggy { "hint" } else { "freedom" });
        variants.push(Variant {
            name,
            path,
            text,
            is_buggy,
            note,
            weight,
        });
    }
    Ok(variants)
}

const KEYS: [&str; 3] = ["hint", "weight", "freedom"];

/// The lines of the comment that opens a file.
fn opening(text: &str) -> impl Iterator<Item = &str> {
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| line.is_empty() || line.starts_with("//"));
    lines.map(|line| line.trim_start_matches(['/', '!']).trim())
}

/// Such a line would be taken for more of a hint, and shown to students.
fn misspelt_key(text: &str) -> Option<String> {
    let words =
        opening(text).filter_map(|line| Some(line.split_once(':')?.0.trim().to_lowercase()));
    let mut near = words.filter(|word| {
        KEYS.iter()
            .any(|key| strsim::damerau_levenshtein(word, key) == 1)
    });
    near.next().map(|word| did_you_mean(&word, KEYS))
}

/// The value of `key:` in the comment that opens a file. Text runs on to an empty line or another key.
fn header(text: &str, key: &str) -> Option<String> {
    let mut lines = opening(text);
    let value_of = |line: &str, key: &str| {
        let (name, value) = line.split_once([':', '='])?;
        name.trim()
            .eq_ignore_ascii_case(key)
            .then(|| value.trim().to_owned())
    };
    let first = lines.by_ref().find_map(|line| value_of(line, key))?;
    let runs_on = |line: &&str| {
        key != "weight" && !line.is_empty() && KEYS.iter().all(|key| value_of(line, key).is_none())
    };
    Some(
        lines
            .take_while(runs_on)
            .fold(first, |text, line| text + " " + line)
            .trim()
            .to_owned(),
    )
}
