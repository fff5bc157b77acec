//! Builds the copy with many mutants in it.

mod blame;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use syn::{ImplItemFn, parse_quote};

use super::mutant::{Mutant, Region, Status};
use super::project::{Project, Unit};
use crate::files;
use crate::matrix::Kind;
use crate::process::Allowance;
use crate::variants::{self, Arms, Merged};
use crate::workspace::{Build, Edits, Function, KEEP_LINTS, Mirror};

/// The member that never compiles. If a build passes with it, `#[cfg]` has left its unit out.
const CANARY: usize = u32::MAX as usize;
const BROKEN: &str = "{ let _: () = 0_u8; loop {} }";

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
    /// Units that this build may not have.
    doubted: BTreeSet<usize>,
    /// Mutants that need a build of their own.
    loners: BTreeSet<usize>,
}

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

impl<'a> Merger<'a> {
    pub fn new(project: &'a Project, mirror: &'a Mirror, features: &'a Features) -> Result<Self> {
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
        let doubted = (0..project.units.len())
            .filter(|&at| project.units[at].is_conditional)
            .collect();
        let merger = Merger {
            project,
            mirror,
            features,
            arms,
            doubted,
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
        loop {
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
                for mutant in mutants
                    .iter_mut()
                    .filter(|it| self.doubted.contains(&it.unit) && had_canary(it.unit))
                {
                    (mutant.status, mutant.reason) = (
                        Status::Ignored,
                        Some("#[cfg] leaves it out of this build".into()),
                    );
                }
                let is_compiled = |&at: &usize| mutants[at].status == Status::Pending;
                return Ok(merged.into_iter().filter(is_compiled).collect());
            }
            if !self.learn(&build, &layout, mutants) {
                self.build_plain()?;
                bail!(
                    "the code compiles, but not with mutants merged into it; leave this file out with --exclude:\n{}",
                    build.rendered()
                );
            }
        }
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

    fn write(&self, mutants: &[Mutant], merged: &[usize], alone: Option<usize>) -> Result<Layout> {
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        merged
            .iter()
            .for_each(|&at| members.entry(mutants[at].unit).or_default().push(at));
        let mut edits: Vec<_> = self
            .project
            .files
            .iter()
            .map(|_| Edits::default())
            .collect();
        for (at, unit) in self.project.units.iter().enumerate() {
            let text = &self.project.files[unit.file].text;
            let own = alone
                .map(|mutant| &mutants[mutant])
                .filter(|mutant| mutant.unit == at);
            let own = own.map(|mutant| mutant.change.apply(text, unit.bytes.clone()));
            let (new, merged) = match (self.arms[at], own) {
                (None, None) if self.doubted.contains(&at) && unit.function.is_none() => {
                    let mut canary = Merged::default();
                    canary.line(BROKEN, &[CANARY]);
                    (canary.text.clone(), Some((at, canary)))
                }
                (None, None) => continue,
                (Some(arms), None) => {
                    let others = members.remove(&at).unwrap_or_default().into_iter();
                    let others = others.map(|mutant| {
                        (
                            member(mutant),
                            mutants[mutant].change.apply(text, unit.bytes.clone()),
                        )
                    });
                    let merged = self.switch(at, arms, probed(unit, text), others)?;
                    (merged.text.clone(), Some((at, merged)))
                }
                (Some(_), Some(own)) if syn::parse_str::<ImplItemFn>(&own).is_ok() => (
                    self.switch(at, Arms::Inline, own, [].into_iter())?.text,
                    None,
                ),
                (_, Some(own)) => (own, None),
            };
            edits[unit.file].insert(unit.bytes.start, new, merged);
            edits[unit.file].remove(unit.bytes.clone());
        }
        let mut layout = Layout::new();
        for (file, edits) in self.project.files.iter().zip(edits) {
            let (text, owners) = edits.apply(&file.text);
            self.mirror.write(&file.path, text.as_bytes())?;
            layout.insert(file.path.clone(), owners);
        }
        Ok(layout)
    }

    fn switch(
        &self,
        unit: usize,
        arms: Arms,
        first: String,
        others: impl Iterator<Item = (usize, String)>,
    ) -> Result<Merged> {
        // A `const fn` is tried as a plain one, until a constant turns out to need it.
        let parse = |text: &str| {
            let mut function: ImplItemFn = syn::parse_str(text)?;
            function.sig.constness = None;
            function.attrs.push(parse_quote!(#[allow(warnings)]));
            anyhow::Ok(function)
        };
        let first = parse(&first)
            .with_context(|| format!("cannot read `{}` again", self.project.units[unit].name))?;
        let broken = ImplItemFn {
            block: syn::parse_str(BROKEN)?,
            ..first.clone()
        };
        let mut versions = vec![(first, vec![0])];
        // One that does not parse does not compile either.
        versions.extend(others.map(|(member, text)| {
            (
                parse(&text).unwrap_or_else(|_| broken.clone()),
                vec![member],
            )
        }));
        versions.extend(self.doubted.contains(&unit).then(|| (broken, vec![CANARY])));
        Ok(variants::switch(
            self.project.units[unit].sites[0].1,
            &versions,
            arms,
        ))
    }
}

/// A function's text, with a probe in each region that has mutants.
fn probed(unit: &Unit, text: &str) -> String {
    let mut edits = Edits::<()>::default();
    let start = unit.bytes.start;
    for (region, site) in &unit.sites {
        let probe = format!("::__runit_runtime::enter({site}); ");
        match region {
            Region::Function => {}
            Region::Statement(at) => edits.insert(at - start, probe, None),
            Region::Expression(bytes) => {
                edits.insert(bytes.start - start, format!("{{ {probe}"), None);
                edits.insert(bytes.end - start, "}", None);
            }
        }
    }
    edits.apply(&text[unit.bytes.clone()]).0
}
