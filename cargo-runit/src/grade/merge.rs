//! `cargo runit merge`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::report::Output;
use super::results::{Results, VERSION};
use crate::{Finding, files};

/// Join the JSON results of shards, or turn one such file into another format
#[derive(clap::Args)]
#[command(after_help = "Example: cargo runit merge shard-*.json --out report.html")]
pub struct Merge {
    /// Files written by `grade --format json`
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn run(self) -> Result<Finding> {
        self.output.check_target()?;
        let read = |path: &PathBuf| {
            read(path).with_context(|| {
                format!("{} is not the JSON of `cargo runit grade`", path.display())
            })
        };
        let parts = self.results.iter().map(read).collect::<Result<Vec<_>>>()?;
        if let Some(at) = parts.iter().position(|part| part.digest != parts[0].digest) {
            bail!(
                "{} and {} were graded with different assignments",
                self.results[0].display(),
                self.results[at].display()
            );
        }
        self.output
            .write(&join(parts)?)
            .map(|()| Finding::NothingWrong)
    }
}

fn read(path: &Path) -> Result<Results> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let text = files::read_text(path)?;
    let Versioned { version } = serde_json::from_str(&text)?;
    ensure!(
        version <= VERSION,
        "it has version {version}, which needs a newer cargo-runit"
    );
    Ok(serde_json::from_str(&text)?)
}

/// Refuses to lose a student silently, or to count one twice.
fn join(mut parts: Vec<Results>) -> Result<Results> {
    if let Some(first) = parts.iter().find_map(|part| part.shard) {
        let is_alike = |part: &Results| {
            part.shard
                .is_some_and(|own| (own.of, own.class_size) == (first.of, first.class_size))
        };
        ensure!(
            parts.iter().all(is_alike),
            "the files are not shards of one class: their N or their number of submissions differs"
        );
        let given: HashSet<_> = parts
            .iter()
            .filter_map(|part| Some(part.shard?.number))
            .collect();
        if let Some(missing) = (1..=first.of).find(|number| !given.contains(number)) {
            bail!("shard {missing}/{} is missing", first.of);
        }
        parts.sort_by_key(|part| part.shard.map(|shard| shard.number));
    }
    let mut all = Vec::new();
    for part in &mut parts {
        let is_shard = part.shard.take().is_some();
        all.extend(
            part.submissions
                .drain(..)
                .enumerate()
                .map(|(turn, graded)| (if is_shard { turn } else { 0 }, graded)),
        );
    }
    // Shards were dealt in turn, so this is the order of the class.
    all.sort_by_key(|&(turn, _)| turn);
    let mut seen = HashSet::new();
    if let Some((_, twice)) = all.iter().find(|(_, graded)| !seen.insert(&graded.id)) {
        bail!("{:?} is in more than one file", twice.id);
    }
    Ok(Results {
        submissions: all.into_iter().map(|(_, graded)| graded).collect(),
        ..parts.swap_remove(0)
    })
}
