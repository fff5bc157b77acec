//! Builds the search: the crate's tests, with the functions traced and one test added that calls the target.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use quote::ToTokens;
use syn::spanned::Spanned;

use super::home::Home;
use super::target::{Passing, Target};
use crate::build::has_code;
use crate::tokens::words;
use crate::workspace::{Build, Edits, Function};

pub const TEST: &str = "__runit_evolve";

/// A part of the added test that the user's types must make compile.
#[derive(Clone, Copy)]
enum Demand {
    Generate(usize),
    Debug,
}

/// The program whose test runs the search, and the names of the functions that could not be traced.
pub fn build(home: &Home, target: &Target) -> Result<(PathBuf, Vec<String>)> {
    let (mut traced, mut dropped) = (target.callees(), Vec::new());
    loop {
        let build = attempt(home, target, &traced)?;
        if build.errors.is_empty() {
            let program = build.tests.into_iter().find_map(|test| test.executable);
            return Ok((program.context("cargo built no test")?.into(), dropped));
        }
        let is_at_fault = |function: &mut &Function| {
            let (path, lines) = (
                &home.sources.files[function.file].path,
                function.signature.span().start().line..=function.body.span().end().line,
            );
            let is_inside = |span: &DiagnosticSpan| {
                path.ends_with(&span.file_name) && lines.contains(&span.line_start)
            };
            // A `const fn` can be traced only as a plain one, which fails if a constant needs it.
            let needs_it = |error: &Diagnostic| {
                function.signature.constness.is_some()
                    && has_code(error, &["E0015"])
                    && error
                        .message
                        .contains(&format!("{}`", function.signature.ident))
            };
            build.errors.iter().any(|error| {
                needs_it(error) || !has_code(error, &["E0015"]) && error.spans.iter().any(is_inside)
            })
        };
        let before = dropped.len();
        dropped.extend(
            traced
                .extract_if(1.., is_at_fault)
                .map(|function| function.name()),
        );
        if dropped.len() == before {
            let plain = Build::of(
                home.cargo_test(BTreeMap::new())?
                    .args(&home.selection)
                    .arg("--no-run"),
            )?;
            ensure!(
                plain.errors.is_empty(),
                "the crate does not compile for testing:\n{}",
                plain.rendered()
            );
            bail!(
                "`{}` compiles, but not when it is traced and called from a test:\n{}",
                target.function.name(),
                build.rendered()
            );
        }
    }
}

fn attempt(home: &Home, target: &Target, traced: &[&Function]) -> Result<Build> {
    let mut edits = BTreeMap::<usize, Edits<Demand>>::new();
    add_test(edits.entry(target.function.file).or_default(), target);
    for function in traced {
        let is_traced = function.attributes.iter().any(|it| {
            words(it.to_token_stream()).is_superset(&["runit", "trace"].map(String::from).into())
        });
        if !is_traced {
            let edits = edits.entry(function.file).or_default();
            edits.insert(
                function.bytes.start,
                "#[cfg_attr(test, ::runit::trace)] ",
                None,
            );
            function
                .signature
                .constness
                .iter()
                .for_each(|word| edits.remove(word.span.byte_range()));
        }
    }
    let (mut changed, mut demands) = (BTreeMap::new(), Vec::new());
    for (file, edits) in edits {
        let file = &home.sources.files[file];
        let (text, owners) = edits.apply(&file.text);
        demands.extend(owners);
        changed.insert(home.mirror.relative(&file.path)?.to_owned(), text);
    }
    let build = Build::of(
        home.cargo_test(changed)?
            .args(&home.selection)
            .arg("--no-run"),
    )
    .map_err(|error| match error.to_string().contains("`evolve`") {
        true => error.context("the package's runit is older than this cargo-runit; update it"),
        false => error,
    })?;
    let name = target.function.name();
    let own_file = &home.sources.files[target.function.file].path;
    for error in build
        .errors
        .iter()
        .filter(|error| has_code(error, &["E0277"]))
    {
        let spans = error
            .spans
            .iter()
            .filter(|span| own_file.ends_with(&span.file_name));
        let demand = spans
            .filter_map(|span| {
                demands
                    .iter()
                    .find(|(bytes, _)| bytes.contains(&(span.byte_start as usize)))
            })
            .next();
        match demand.map(|&(_, demand)| demand) {
            Some(Demand::Generate(at)) => bail!(
                "{}, which `{name}` needs for its parameter `{}: {}`. Put `#[derive(Debug, runit::Generate)]` on a type of \
                 your own. For any other, write a function that takes simpler values and calls `{name}`, and evolve that",
                error.message,
                target.parameters[at].name,
                target.parameters[at].owned
            ),
            Some(Demand::Debug) => bail!(
                "the result of `{name}` cannot be recorded: {}. Put `#[derive(Debug)]` on it",
                error.message
            ),
            None => {}
        }
    }
    Ok(build)
}

/// On one line, so that the lines after it keep their numbers.
fn add_test(edits: &mut Edits<Demand>, target: &Target) {
    let mut add = |text: String, demand| edits.insert(target.function.item_end, text, demand);
    add(
        format!(
            " #[test] fn {TEST}() {{ extern crate std; use std::prelude::v1::*; ::runit::__private::evolve(&|call| {{"
        ),
        None,
    );
    let (mut arguments, mut changed) = (Vec::new(), String::new());
    for (at, parameter) in target.parameters.iter().enumerate() {
        add(
            format!("let mut __{at} = call.argument::<{}>();", parameter.owned),
            Some(Demand::Generate(at)),
        );
        arguments.push(match parameter.passing {
            Passing::Value => format!("__{at}"),
            Passing::Shared => format!("&__{at}"),
            Passing::Static => format!("Box::leak(Box::new(__{at}))"),
            Passing::Mutable => {
                changed += &format!("call.result(&__{at});");
                format!("&mut __{at}")
            }
        });
    }
    let (names, path) = (
        (0..arguments.len())
            .map(|at| format!("__a{at},"))
            .collect::<String>(),
        target.path(),
    );
    let (arguments, owner) = (
        arguments
            .iter()
            .map(|it| format!("{it},"))
            .collect::<String>(),
        if path.starts_with('<') { "" } else { "self::" },
    );
    add(
        format!(
            "{{ let arguments = ({arguments}); let result = call.run(move || {{ let ({names}) = {{ arguments }}; {owner}{path}({names}) }});"
        ),
        None,
    );
    add("call.result(&result); }".into(), Some(Demand::Debug));
    add(changed + "}).unwrap(); } ", None);
}
