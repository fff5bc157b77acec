//! Writes caught mutants as an assignment's buggy variants.

use std::collections::BTreeSet;

use anyhow::Result;
use syn::spanned::Spanned;

use super::mutant::{Findings, Mutant, Operator, Status};
use super::project::Project;
use crate::assignment::Assignment;
use crate::files;

/// Returns how many were written.
pub fn export(assignment: &Assignment, project: &Project, findings: &Findings) -> Result<usize> {
    let mut caught: Vec<_> = findings
        .mutants
        .iter()
        .filter(|mutant| mutant.status.is_caught())
        .collect();
    // Of those that the same tests catch, the one most like a person's slip.
    caught.sort_by_key(|mutant| {
        (
            mutant.status == Status::Timeout,
            [Operator::Condition, Operator::Guard, Operator::Body]
                .iter()
                .position(|&crude| crude == mutant.change.operator),
        )
    });
    let (mut sets, mut written) = (BTreeSet::new(), 0);
    for mutant in caught {
        if sets.insert(&mutant.killed_by) {
            let (text, unit) = (variant(project, mutant), &project.units[mutant.unit]);
            let name = unit
                .name
                .rsplit("::")
                .next()
                .unwrap_or_default()
                .trim_start_matches("r#")
                .to_lowercase()
                .replace('_', "-");
            let path = |number| {
                assignment.folder.join(format!(
                    "buggy/{name}-{}-{number}.rs",
                    mutant.change.operator
                ))
            };
            let is_its_place = |path: &std::path::PathBuf| {
                !path.exists() || files::read_text(path).is_ok_and(|old| old.contains(&text))
            };
            if let Some(path) = (1..)
                .map(path)
                .find(is_its_place)
                .filter(|path| !path.exists())
            {
                files::write(&path, text)?;
                written += 1;
            }
        }
    }
    Ok(written)
}

/// Only the function that differs, if a variant can name it, and otherwise the whole file.
fn variant(project: &Project, mutant: &Mutant) -> String {
    let (unit, text) = (
        &project.units[mutant.unit],
        &project.files[mutant.file].text,
    );
    let lines = project.files[mutant.file].lines(unit.bytes.clone());
    let code = match unit
        .function
        .as_ref()
        .filter(|function| !function.module.is_inline)
    {
        None => mutant.change.apply(text, 0..text.len()),
        Some(function) => {
            let indent = &text[lines.start..unit.bytes.start];
            let own = mutant.change.apply(text, unit.bytes.clone());
            match &function.owner {
                Some(owner) => {
                    let header = owner.span().byte_range().start
                        ..owner.brace_token.span.open().byte_range().end;
                    format!(
                        "{}\n{}{own}\n}}\n",
                        &text[header],
                        if indent.trim().is_empty() { indent } else { "" }
                    )
                }
                None if function.in_trait.is_some() => mutant.change.apply(text, 0..text.len()),
                None => own + "\n",
            }
        }
    };
    format!(
        "// A mutant of `{}`: {}.\n\n{code}",
        unit.name,
        mutant.change.description.replace('\n', " ")
    )
}
