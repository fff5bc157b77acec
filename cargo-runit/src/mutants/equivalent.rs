//! Comments that say why a mutant cannot be caught.

use anyhow::{Context, Result};

use super::mutant::{Change, File};

const MARK: &str = "runit: equivalent";

/// The reason given for a change, on the line that holds `byte` or on the comment lines before it.
pub fn reason(file: &File, change: &Change, byte: usize) -> Result<Option<String>> {
    let line = file.lines(byte..byte);
    let is_preface = |line: &&str| {
        ["//", "#["]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    let above = file.text[..line.start].lines().rev().take_while(is_preface);
    for comment in above
        .chain([&file.text[line]])
        .filter_map(|line| Some(line.split_once("//")?.1))
    {
        let Some((_, rest)) = comment.split_once(MARK) else {
            continue;
        };
        let parts = match rest.trim_start().strip_prefix('(') {
            Some(rest) => rest.split_once("):"),
            None => rest
                .trim_start()
                .strip_prefix(':')
                .map(|reason| ("", reason)),
        };
        let (names, reason) = parts
            .filter(|(_, reason)| !reason.trim().is_empty())
            .with_context(|| {
                let line = file.position(byte).line;
                format!(
                    "{}:{line}: give a reason, as in `// {MARK}(condition): why`",
                    file.path.display()
                )
            })?;
        if names
            .split(", ")
            .map(str::trim)
            .any(|name| change.operator.to_string() == name || change.description.contains(name))
        {
            return Ok(Some(reason.trim().to_owned()));
        }
    }
    Ok(None)
}
