//! The languages that are known by a file's extension, and the user's choice of tools for them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{files, process};

#[derive(Clone, Copy, PartialEq, Hash, ValueEnum)]
pub enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    Rust,
    Java,
    Pascal,
    Python,
    Perl,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_lowercase().as_str() {
            "c" if extension == "c" => Language::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "rs" => Language::Rust,
            "java" => Language::Java,
            "pas" | "pp" | "dpr" => Language::Pascal,
            "py" => Language::Python,
            "pl" => Language::Perl,
            _ => return None,
        })
    }

    /// The usual tool, and the flags that judges give it.
    fn usual(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Language::C => ("cc", &["-O2", "-DONLINE_JUDGE", "-lm"]),
            Language::Cpp => ("c++", &["-O2", "-std=gnu++20", "-DONLINE_JUDGE"]),
            Language::Rust => ("rustc", &["-O", "--edition=2021"]),
            Language::Java => ("javac", &["-encoding", "UTF-8"]),
            Language::Pascal => ("fpc", &["-O2", "-dONLINE_JUDGE"]),
            Language::Python => ("python3", &[]),
            Language::Perl => ("perl", &[]),
        }
    }
}

#[derive(clap::Args)]
pub struct Tools {
    /// More flags for a language's compiler or interpreter, as in 'cpp=-g -fsanitize=address'
    #[arg(long, value_name = "LANGUAGE=FLAGS", value_parser = setting)]
    flags: Vec<(Language, Vec<String>)>,
    /// Another compiler or interpreter, as in python=pypy3
    #[arg(long, value_name = "LANGUAGE=PROGRAM", value_parser = setting)]
    with: Vec<(Language, Vec<String>)>,
}

#[derive(Hash)]
pub struct Tool {
    pub program: PathBuf,
    pub flags: Vec<String>,
}

fn setting(text: &str) -> Result<(Language, Vec<String>)> {
    let hint = "start with c=, cpp=, rust=, java=, pascal=, python= or perl=";
    let (name, words) = text.split_once('=').context(hint)?;
    let language = Language::from_str(name, true).ok().context(hint)?;
    Ok((
        language,
        shlex::split(words).context("a quote is not closed")?,
    ))
}

impl Tools {
    pub fn tool(&self, language: Language) -> Result<Tool> {
        let (usual, usual_flags) = language.usual();
        let chosen = self.with.iter().rfind(|(of, _)| *of == language);
        let (name, first) = chosen
            .and_then(|(_, words)| words.split_first())
            .map_or((usual, &[][..]), |(name, first)| (name.as_str(), first));
        let program = which::which(name).ok().with_context(|| {
            let language = language.to_possible_value().expect("none is hidden");
            format!(
                "`{name}` is not installed; install it, or name another with --with {}=PROGRAM",
                language.get_name()
            )
        })?;
        let added = self.flags.iter().filter(|(of, _)| *of == language);
        let added: Vec<_> = first
            .iter()
            .chain(added.flat_map(|(_, flags)| flags))
            .cloned()
            .collect();
        // rustc refuses a second edition, where other compilers let the last flag win.
        let is_edition = |flag: &str| flag.starts_with("--edition");
        let replaced = |usual| is_edition(usual) && added.iter().any(|flag| is_edition(flag));
        let usual_flags = usual_flags
            .iter()
            .filter(|flag| !replaced(flag))
            .map(|flag| flag.to_string());
        Ok(Tool {
            program,
            flags: usual_flags.chain(added.iter().cloned()).collect(),
        })
    }
}

/// The error is the start of what a compiler that failed has said.
pub fn run(command: &mut Command) -> Result<()> {
    let output = process::output(command)?;
    let text = files::decode(&[output.stdout, output.stderr].concat());
    let lines: Vec<_> = text.lines().take(30).collect();
    ensure!(
        output.status.success(),
        "{} says:\n{}",
        Path::new(command.get_program())
            .file_name()
            .unwrap_or_default()
            .display(),
        lines.join("\n")
    );
    Ok(())
}
