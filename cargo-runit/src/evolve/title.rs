//! Names a test for what it reaches.

use super::report::{Case, Ending, Report};
use super::target::Target;

const OPERATORS: [(&str, &str); 14] = [
    ("==", "eq"),
    ("!=", "ne"),
    ("<=", "le"),
    (">=", "ge"),
    (" < ", "lt"),
    (" > ", "gt"),
    ("&&", "and"),
    (" || ", "or"),
    ("!", "not"),
    (" + ", "plus"),
    (" - ", "minus"),
    (" % ", "mod"),
    (" * ", "times"),
    ("`_`", "the rest"),
];

/// A test's name, and its comment.
pub fn title(target: &Target, report: &Report, case: &Case) -> (String, String) {
    let (start, label, comment) = match (case.branch.map(|at| &report.branches[at]), &case.ending) {
        (Some(branch), _) => {
            let place = if target.function.signature.ident == branch.function {
                ""
            } else {
                &branch.function
            };
            (
                format!("{place} line {}", branch.line),
                branch.label.clone(),
                format!("Line {}: {}.", branch.line, branch.label),
            )
        }
        (None, Ending::Panicked(text)) => (
            "panics".into(),
            text.rsplit_once(", at ").map_or("", |it| it.0).into(),
            "A finding.".into(),
        ),
        (None, _) => (
            "runs".into(),
            String::new(),
            "Reaches nothing of its own.".into(),
        ),
    };
    let spelled = OPERATORS.iter().fold(label, |label, (sign, word)| {
        label.replace(sign, &format!(" {word} "))
    });
    let spelled = format!("{start} {spelled}").to_lowercase();
    let mut words: Vec<_> = spelled
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.len() > 12 {
        // A branch's label ends in its outcome.
        words.drain(10..words.len() - 2 * usize::from(case.branch.is_some()));
    }
    (
        format!("test_{}", words.join("_")),
        comment.replace(['\n', '\r'], " "),
    )
}
