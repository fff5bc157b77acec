//! Builds the implementations, in as few groups as compile.
//!
//! A group's host is a shared library that holds its merged library, runit, the runtime and the
//! staff suite. A student's suite then has next to nothing to link, and reuses every instance of
//! a generic function that the staff suite needed.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use fs_err as fs;
use serde::{Deserialize, Serialize};

use super::Remark;
use super::library::Library;
use super::rustc::{Message, joined, messages};
use crate::variants::{Group, Merged, Module};
use crate::{files, parallel};

/// The crate that the staff suite's tests are listed under.
pub const STAFF_CRATE: &str = "__runit_host";
pub const STAFF_FILE: &str = "staff.rs";

/// Where one implementation ended up.
#[derive(Clone, Serialize, Deserialize)]
pub struct Implementation {
    pub group: usize,
    pub member: usize,
    /// The switches at which it parts from its group's first member.
    pub switches: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Hosts {
    /// Each group's folder, within the build's.
    pub groups: Vec<PathBuf>,
    /// In the order given. The errors are those of one that does not compile.
    pub implementations: Vec<Result<Implementation, Vec<Remark>>>,
}

/// A group that is ready for rustc.
struct Plan {
    /// Positions in the list of implementations.
    members: Vec<usize>,
    switches: Vec<Vec<usize>>,
    merged: Merged,
    counted: bool,
}

struct Failure {
    blamed: Vec<usize>,
    errors: Vec<Remark>,
}

impl Hosts {
    /// The first module to compile in a layout leads its group, so the solution comes first.
    ///
    /// A group that holds only `alternatives`, the other correct modules, is optimised. The solution
    /// and the bugs are not, since smaller stack frames could hide an overflow.
    pub fn build(
        library: &Library,
        modules: &[Module],
        alternatives: Range<usize>,
        staff_suite: &str,
        folder: &Path,
    ) -> Result<Hosts> {
        let mut hosts = Hosts {
            groups: Vec::new(),
            implementations: vec![Err(Vec::new()); modules.len()],
        };
        let mut plans = plan((0..modules.len()).collect(), modules, true);
        let mut attempts = 0..;
        while !plans.is_empty() {
            let jobs = plans
                .drain(..)
                .zip(attempts.by_ref())
                .map(|(plan, at)| (plan, PathBuf::from(at.to_string())));
            let built = parallel::map(parallel::cores(), jobs, |(plan, name)| {
                let is_optimised = plan
                    .members
                    .iter()
                    .all(|member| alternatives.contains(member));
                (
                    compile(
                        library,
                        &plan,
                        staff_suite,
                        is_optimised,
                        &folder.join(&name),
                    ),
                    plan,
                    name,
                )
            });
            for (failure, done, name) in built {
                match failure? {
                    None => hosts.keep(done, name),
                    Some(failure) if done.members.len() == 1 && !done.counted => {
                        hosts.implementations[done.members[0]] = Err(failure.errors)
                    }
                    Some(failure) => plans.extend(retry(&done, &failure, modules)),
                }
            }
        }
        Ok(hosts)
    }

    fn keep(&mut self, plan: Plan, name: PathBuf) {
        for (member, (at, switches)) in plan.members.into_iter().zip(plan.switches).enumerate() {
            self.implementations[at] = Ok(Implementation {
                group: self.groups.len(),
                member,
                switches,
            });
        }
        self.groups.push(name);
    }
}

fn plan(members: Vec<usize>, modules: &[Module], counted: bool) -> Vec<Plan> {
    let mut groups: Vec<(Group, Vec<usize>)> = Vec::new();
    for at in members {
        match groups
            .iter_mut()
            .position(|(group, _)| group.join(&modules[at]))
        {
            Some(joined) => groups[joined].1.push(at),
            None => groups.push((Group::new(&modules[at]), vec![at])),
        }
    }
    let ready = |(group, members): (Group, Vec<usize>)| {
        let switches = (0..members.len())
            .map(|member| group.switches(member))
            .collect();
        Plan {
            members,
            switches,
            merged: group.emit(counted),
            counted,
        }
    };
    groups.into_iter().map(ready).collect()
}

/// The members that the errors point to go alone; if they point to none, all do. One that is
/// alone already is tried just as it was written.
fn retry(failed: &Plan, failure: &Failure, modules: &[Module]) -> Vec<Plan> {
    let goes_alone = |&(member, _): &(usize, &usize)| {
        failure.blamed.is_empty() || failure.blamed.contains(&member)
    };
    let (alone, together): (Vec<_>, Vec<_>) =
        failed.members.iter().enumerate().partition(goes_alone);
    let mut plans = plan(
        together.into_iter().map(|(_, &at)| at).collect(),
        modules,
        true,
    );
    plans.extend(
        alone
            .into_iter()
            .flat_map(|(_, &at)| plan(vec![at], modules, failed.members.len() > 1)),
    );
    plans
}

fn compile(
    library: &Library,
    plan: &Plan,
    staff_suite: &str,
    is_optimised: bool,
    out: &Path,
) -> Result<Option<Failure>> {
    let source = tempfile::tempdir()?;
    let (root, module) = library.lay_out(source.path(), &plan.merged.text)?;
    let (recipe, deps) = (&library.recipe, &library.deps);
    fs::create_dir_all(out)?;
    let rustc = |for_tests,
                 file: &Path,
                 args: &[&str],
                 externs: &[(&str, PathBuf)]|
     -> Result<Vec<Message>> {
        let mut command = Command::new(library.toolchain.rustc());
        command
            .args(recipe.args(deps, for_tests))
            .arg(file)
            .args(args)
            .current_dir(source.path());
        command
            .args([joined("--out-dir=", out), joined("-Ldependency=", out)])
            .envs(recipe.env.iter().cloned());
        let output = command
            .args(
                externs
                    .iter()
                    .map(|(name, file)| joined(&format!("--extern={name}="), file)),
            )
            .output()?;
        let errors = messages(&output.stderr);
        if let Some(error) = errors.iter().find(|error| error.is_from_outside()) {
            bail!("{}", error.rendered());
        }
        ensure!(
            output.status.success() || !errors.is_empty(),
            "rustc failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(errors)
    };

    let runtime = ("__runit_runtime", deps.join("lib__runit_runtime.rlib"));
    let errors = rustc(false, &root, &[], std::slice::from_ref(&runtime))?;
    if !errors.is_empty() {
        let spans = errors
            .iter()
            .filter_map(|error| error.spans_in(&module).first().copied());
        let blamed = spans
            .map(|span| plan.merged.members_at(span.byte_start as usize))
            .filter(|members| !members.contains(&0));
        let remarks = errors.iter().map(|error| error.remark(None));
        return Ok(Some(Failure {
            blamed: blamed.flatten().copied().collect(),
            errors: remarks.collect(),
        }));
    }

    let name = &recipe.name;
    let links = format!("\nextern crate __runit_runtime as _;\nextern crate {name} as _;\n");
    files::write(
        &source.path().join(STAFF_FILE),
        format!("{staff_suite}{links}"),
    )?;
    let crate_name = format!("--crate-name={STAFF_CRATE}");
    let mut args = vec!["--crate-type=dylib", &crate_name];
    if is_optimised {
        // Only LLVM optimises it: rustc, at its level 0, still shares every instance.
        args.extend(["-Cpasses=default<O1>", "-Ccodegen-units=1"]);
    }
    let errors = rustc(
        true,
        STAFF_FILE.as_ref(),
        &args,
        &[runtime, (name, out.join(format!("lib{name}.rlib")))],
    )?;
    if !errors.is_empty() {
        let remarks = errors
            .iter()
            .map(|error| error.remark(Some((STAFF_FILE.as_ref(), "the staff suite", staff_suite))));
        return Ok(Some(Failure {
            blamed: Vec::new(),
            errors: remarks.collect(),
        }));
    }

    // Students' suites are given this crate, which links the host and lets them name nothing in it.
    files::write(
        &source.path().join("link.rs"),
        format!("extern crate {STAFF_CRATE} as _;"),
    )?;
    let args = ["--crate-type=rlib", "--crate-name=__runit_link"];
    let errors = rustc(
        true,
        "link.rs".as_ref(),
        &args,
        &[(STAFF_CRATE, out.join(host_file()))],
    )?;
    errors
        .first()
        .map_or(Ok(None), |error| bail!("{}", error.rendered()))
}

pub(super) fn host_file() -> String {
    format!("lib{STAFF_CRATE}{}", std::env::consts::DLL_SUFFIX)
}
