//! Compiles Java, where a file's name must be its class's.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;

use super::language::{Tool, run};
use crate::{files, process};

/// Judges want `public class Main` whatever the file is called, so a copy takes the class's name.
/// Returns the class to run.
pub fn compile(path: &Path, tool: &Tool, folder: &Path) -> Result<String> {
    let text = files::read_text(path)?;
    let beside = path.parent().context("it has no folder")?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let attempt = |class: &str| {
        let copy = folder.join(format!("{class}.java"));
        fs::write(&copy, &text)?;
        let mut command = Command::new(&tool.program);
        command
            .args([
                "-J-Duser.language=en",
                "-J-XX:TieredStopAtLevel=1",
                "-nowarn",
            ])
            .args(&tool.flags);
        run(command
            .arg("-sourcepath")
            .arg(beside)
            .arg("-d")
            .arg(folder)
            .arg(copy))
    };
    let mut class = stem.to_string();
    let mut result = attempt(&class);
    if let Err(error) = &result
        && let Some((_, rest)) = error
            .to_string()
            .split_once("should be declared in a file named ")
    {
        class = rest.split(".java").next().unwrap_or_default().to_owned();
        result = attempt(&class);
    }
    let file = format!("{class}.java");
    if let Err(error) = &result
        && !error.is::<process::Interrupted>()
    {
        let (copy, own) = (folder.join(&file), path);
        anyhow::bail!(
            error
                .to_string()
                .replace(&*copy.to_string_lossy(), &own.to_string_lossy())
        );
    }
    result?;
    let starts = |path: &PathBuf| {
        let names = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        path.extension()
            .is_some_and(|extension| extension == "class")
            && ["\0\x04main", "([Ljava/lang/String;)V", &file]
                .iter()
                .all(|name| names.contains(name))
    };
    let main = files::below(folder)?
        .into_iter()
        .filter(starts)
        .min_by_key(|path| !path.ends_with(format!("{class}.class")));
    let main = main.context("no class in it has `public static void main(String[] args)`")?;
    let class = main.strip_prefix(folder)?.with_extension("");
    Ok(class.to_string_lossy().replace('/', "."))
}
