//! Builds the copy with many mutants in it.

mod blame;
mod pack;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use pack::{Spot, Spots};

use super::mutant::{Mutant, Status};
use super::project::Project;
use crate::files;
use crate::matrix::Kind;
use crate::process::Allowance;
use crate::variants::{Arms, Merged};
use crate::workspace::{Build, Function, KEEP_LINTS, Mirror};

/// The mutants of a function with more bytes than this share copies of it.
const LONG: usize = 800;
/// The test target that an assignment's staff suite becomes.
const STAFF: &str = "runit_staff";

#[derive(clap::Args)]
pub struct Features {
    /// Features to turn on, as for cargo
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
}

pub struct Merger<'a> {
    project: &'a Project,
    mirror: &'a Mirror,
    features: &'a Features,
    /// For each unit, how it is merged. With none, it is left as it was written.
    arms: Vec<Option<Arms>>,
    /// Code that `#[cfg]` may leave out, each with a member that fails to compile if it does not.
    doubts: BTreeMap<Doubt, usize>,
    /// For each mutant that shares a copy of its function, where its switch goes.
    spots: BTreeMap<usize, Spot>,
    /// Mutants that need a build of their own.
    loners: BTreeSet<usize>,
}

/// A unit, and the conditions on a part of it.
type Doubt = (usize, Vec<String>);

/// For each file, where each unit's text is in the copy.
type Layout = BTreeMap<PathBuf, Vec<(Range<usize>, (usize, Merged))>>;

/// The number by which a mutant is switched on. The original is 0.
pub fn member(mutant: usize) -> usize {
    mutant + 1
}

fn arms_for(function: &Function) -> Arms {
    let tracks_caller = function
        .attributes
        .iter()
        .any(|it| it.path().is_ident("track_caller"));
    if tracks_caller {
        Arms::Inline
    } else {
        Arms::best_for(&function.signature)
    }
}

fn doubt(project: &Project, mutant: &Mutant) -> Option<Doubt> {
    let unit = &project.units[mutant.unit];
    let conditions = match unit.function {
        Some(_) => mutant.change.conditions.clone(),
        None => Vec::new(),
    };
    (unit.is_conditional || !conditions.is_empty()).then_some((mutant.unit, conditions))
}

impl<'a> Merger<'a> {
    pub fn new(
        project: &'a Project,
        mirror: &'a Mirror,
        features: &'a Features,
        mutants: &[Mutant],
    ) -> Result<Self> {
        let runtime = mirror.home.join("runtime");
        let manifest = "[package]\nname = 'runit-runtime'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[workspace]\n";
        for (name, text) in [
            ("Cargo.toml", manifest),
            ("lib.rs", include_str!("../../../runtime/outside.rs")),
        ] {
            files::update(&runtime.join(name), text.as_bytes())?;
        }
        let arms = project
            .units
            .iter()
            .map(|unit| unit.function.as_ref().map(arms_for))
            .collect();
        let doubts = mutants.iter().filter_map(|mutant| doubt(project, mutant));
        let doubts = doubts.zip(member(mutants.len())..).collect();
        let merger = Merger {
            project,
            mirror,
            features,
            arms,
            doubts,
            spots: BTreeMap::new(),
            loners: BTreeSet::new(),
        };
        let mut changed = BTreeMap::new();
        for package in &project.mutated {
            let mut manifest = mirror.manifest(package)?;
            manifest.add_dependency("__runit_runtime", "runit-runtime", &runtime)?;
            if let Some(suite) = &project.staff_suite {
                manifest.add_test(STAFF)?;
                changed.insert(manifest.test_file(STAFF), suite.clone());
            }
            changed.insert(manifest.path, manifest.table.to_string());
        }
        mirror.fill(true, &changed)?;
        Ok(merger)
    }

    /// Has the mutants of long functions share copies. One may then compile that would not alone.
    pub fn pack(&mut self, mutants: &[Mutant]) {
        let mut spots = BTreeMap::new();
        for (at, mutant) in mutants.iter().enumerate() {
            let unit = &self.project.units[mutant.unit];
            if let Some(function) = &unit.function
                && unit.bytes.len() > LONG
                && mutant.change.conditions.is_empty()
                && self.arms[mutant.unit] == Some(Arms::Closures)
            {
                let own = spots
                    .entry(mutant.unit)
                    .or_insert_with(|| Spots::of(&function.body));
                self.spots
                    .extend(own.around(&mutant.change).map(|spot| (at, spot)));
            }
        }
    }

    /// About how many bytes a mutant adds to a build.
    pub fn size(&self, mutants: &[Mutant], at: usize) -> usize {
        let whole = self.project.units[mutants[at].unit].bytes.len();
        self.spots
            .get(&at)
            .map_or(whole, |spot| whole.min(500 + 2 * spot.bytes.len()))
    }

    pub fn cargo_test(&self, kind: Kind) -> Result<Command> {
        let Features {
            features,
            all_features,
            no_default_features,
        } = self.features;
        let mut command = self.mirror.cargo("test")?;
        command.args(
            self.project
                .tested
                .iter()
                .map(|package| format!("--package={}@{}", package.name, package.version)),
        );
        command.args(features.iter().map(|list| format!("--features={list}")));
        command
            .args(all_features.then_some("--all-features"))
            .args(no_default_features.then_some("--no-default-features"));
        command.arg(match kind {
            Kind::Doctest => "--doc".into(),
            Kind::Ordinary if self.project.staff_suite.is_some() => format!("--test={STAFF}"),
            Kind::Ordinary => "--tests".into(),
        });
        // A test may look at a backtrace.
        command.arg("--config=profile.test.debug='line-tables-only'");
        command.arg("--config=profile.test.package.runit-runtime.opt-level=3");
        Ok(command)
    }

    /// Whether a unit has its probes, so that a mutant of it that no test reaches can be told.
    pub fn has_probes(&self, unit: usize) -> bool {
        self.arms[unit].is_some()
    }

    fn build(&self, allowance: Allowance) -> Result<Build> {
        Build::within(self.cargo_test(Kind::Ordinary)?.arg("--no-run"), allowance)
    }

    /// Builds the code as the user wrote it.
    pub fn build_plain(&self) -> Result<()> {
        self.project
            .files
            .iter()
            .try_for_each(|file| self.mirror.write(&file.path, file.text.as_bytes()))?;
        let build = self.build(Allowance::ANY)?;
        ensure!(
            build.errors.is_empty(),
            "the tests do not compile:\n{}",
            build.rendered()
        );
        Ok(())
    }

    /// Builds with as many of `group` as can be merged, and returns those. Of the rest, each either gets
    /// its status or is left for `build_alone`.
    pub fn build_merged(&mut self, mutants: &mut [Mutant], group: &[usize]) -> Result<Vec<usize>> {
        for round in 0.. {
            let fits = |&at: &usize| {
                mutants[at].status == Status::Pending
                    && !mutants[at].change.is_const
                    && self.has_probes(mutants[at].unit)
                    && !self.loners.contains(&at)
            };
            let merged: Vec<_> = group.iter().copied().filter(fits).collect();
            let layout = self.write(mutants, &merged, None)?;
            let build = self.build(Allowance::ANY)?;
            if build.errors.is_empty() {
                let had_canary =
                    |unit| self.has_probes(unit) || self.project.units[unit].function.is_none();
                let is_left_out = |mutant: &&mut Mutant| {
                    had_canary(mutant.unit)
                        && doubt(self.project, mutant)
                            .is_some_and(|it| self.doubts.contains_key(&it))
                };
                for mutant in mutants.iter_mut().filter(is_left_out) {
                    (mutant.status, mutant.reason) = (
                        Status::Ignored,
                        Some("#[cfg] leaves it out of this build".into()),
                    );
                }
                let is_compiled = |&at: &usize| mutants[at].status == Status::Pending;
                return Ok(merged.into_iter().filter(is_compiled).collect());
            }
            if !self.learn(&build, &layout, mutants, round) {
                self.build_plain()?;
                bail!(
                    "the code compiles, but not with mutants merged into it; leave this file out with --exclude:\n{}",
                    build.rendered()
                );
            }
        }
        unreachable!("each round returns or learns something")
    }

    /// Builds with one mutant always on, and returns the error if that does not compile.
    pub fn build_alone(
        &self,
        mutants: &[Mutant],
        mutant: usize,
        time: Duration,
    ) -> Result<Option<String>> {
        self.write(mutants, &[], Some(mutant))?;
        // A mutant that runs while compiling may never end. Only a lint stops it soon, and no other may count.
        let allowance = Allowance {
            wall: time,
            ..Allowance::ANY
        };
        let mut command = self.cargo_test(Kind::Ordinary)?;
        let mut build = Build::within(command.arg("--no-run").env(KEEP_LINTS, "1"), allowance)?;
        let is_other_lint =
            |code: &str| !code.starts_with('E') && code != "long_running_const_eval";
        if build
            .errors
            .iter()
            .filter_map(|error| error.code.as_ref())
            .any(|it| is_other_lint(&it.code))
        {
            build = self.build(allowance)?;
        }
        Ok(build.errors.first().map(|error| error.message.clone()))
    }
}
