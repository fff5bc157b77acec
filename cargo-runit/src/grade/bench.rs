//! An assignment, built and ready to try submissions on.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::assignment::{Assignment, Variant};
use crate::build::{Compiler, Hosts, Implementation, Library, Remark};
use crate::cache::{Cache, Key};
use crate::process::Sandbox;
use crate::variants::Module;

/// How grading is done on this machine.
#[derive(clap::Args)]
pub struct Machine {
    /// Run code without confinement. Only for code that you trust
    #[arg(long)]
    trusted: bool,
}

impl Machine {
    /// Its work folder is removed on Ctrl-C too.
    pub fn sandbox(&self) -> Result<Sandbox> {
        let sandbox = Sandbox::new(self.trusted)?;
        let folder = sandbox.path().to_owned();
        ctrlc::set_handler(move || {
            Cache::close();
            eprintln!("\ninterrupted; what is finished is kept for the next run");
            // Jobs still running may be adding to it.
            let _ = (0..20).find(|_| std::fs::remove_dir_all(&folder).is_ok());
            std::process::exit(130);
        })?;
        Ok(sandbox)
    }
}

pub struct Bench<'a> {
    pub assignment: &'a Assignment,
    pub cache: Cache,
    pub sandbox: &'a Sandbox,
    pub compiler: Compiler<'a>,
    /// The solution first.
    pub correct: Vec<Subject<'a>>,
    pub buggy: Vec<Subject<'a>>,
    pub broken: Vec<(&'a Variant, Vec<Remark>)>,
    pub groups: usize,
    pub staff_may_keep_state: bool,
    /// Covers all that a verdict depends on, apart from the submitted file and the confinement.
    pub key: Key,
}

/// An implementation that compiles.
pub struct Subject<'a> {
    pub variant: &'a Variant,
    pub place: Implementation,
    pub may_keep_state: bool,
}

#[derive(Serialize, Deserialize)]
struct Built {
    groups: Vec<PathBuf>,
    /// For each variant, its place and whether it may keep state.
    variants: Vec<Result<(Implementation, bool), Vec<Remark>>>,
}

impl<'a> Bench<'a> {
    pub fn new(assignment: &'a Assignment, sandbox: &'a Sandbox) -> Result<Self> {
        let (cache, settings) = (Cache::open()?, &assignment.settings);
        let library = Library::open(
            &assignment.solution(),
            &assignment.solution().join(&settings.module),
            &cache,
        )?;
        let texts: Vec<_> = assignment
            .variants
            .iter()
            .map(|variant| (&variant.name, &variant.text, variant.is_buggy))
            .collect();
        let key = Key::of((&library.key, texts, &assignment.staff_suite));
        let (folder, built) = cache.folder(&key, |folder| build(assignment, &library, folder))?;

        let (mut correct, mut buggy, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        for (variant, built) in assignment.variants.iter().zip(built.variants) {
            match built {
                Ok((place, keeps)) => {
                    let subject = Subject {
                        variant,
                        place,
                        may_keep_state: keeps || library.may_keep_state(),
                    };
                    if variant.is_buggy {
                        &mut buggy
                    } else {
                        &mut correct
                    }
                    .push(subject);
                }
                Err(errors) => broken.push((variant, errors)),
            }
        }
        let groups: Vec<_> = built
            .groups
            .iter()
            .map(|group| folder.join(group))
            .collect();
        Ok(Bench {
            key: Key::of((key, settings.limits)),
            compiler: Compiler::new(library, &groups, sandbox)?,
            groups: groups.len(),
            staff_may_keep_state: assignment
                .staff_suite
                .parse()
                .map_or(true, crate::variants::may_keep_state),
            assignment,
            cache,
            sandbox,
            correct,
            buggy,
            broken,
        })
    }

    /// One message for each implementation that does not compile.
    pub fn build_errors(&self) -> impl Iterator<Item = String> {
        self.broken.iter().map(|(variant, errors)| {
            Remark::beneath(
                format!("{} does not compile", variant.path.display()),
                &errors[..errors.len().min(3)],
            )
        })
    }

    pub fn memory(&self) -> u64 {
        u64::from(self.assignment.settings.limits.memory_mb.get()) << 20
    }
}

fn build(assignment: &Assignment, library: &Library, folder: &std::path::Path) -> Result<Built> {
    eprintln!("Building {} implementations", assignment.variants.len());
    let modules = assignment.modules()?;
    let readable: Vec<Module> = modules.iter().flatten().cloned().collect();
    let correct = assignment
        .variants
        .iter()
        .zip(&modules)
        .filter(|(variant, module)| !variant.is_buggy && module.is_ok());
    let hosts = Hosts::build(
        library,
        &readable,
        1..correct.count(),
        &assignment.staff_suite,
        folder,
    )?;
    let mut places = hosts.implementations.into_iter();
    let variants = modules.iter().map(|module| match module {
        Ok(module) => Ok((
            places.next().expect("one place for each module")?,
            module.may_keep_state(),
        )),
        Err(error) => Err(vec![Remark::new(error.to_string())]),
    });
    Ok(Built {
        variants: variants.collect(),
        groups: hosts.groups,
    })
}
