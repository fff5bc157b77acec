//! From what the user named to something that can be started.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::compile::{self, Source};
use super::language::{Language, Tools};
use crate::cache::Cache;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Generator,
    Validator,
    Brute,
    Solution,
    Checker,
}

pub struct Program {
    pub role: Role,
    /// As the user wrote it.
    pub name: String,
    pub command: Vec<OsString>,
    pub language: Option<Language>,
    /// Whether it is started once, and forks for each case.
    pub serves: bool,
    /// Whether it needs nothing from the user's folder, where files that it wrote would do harm.
    pub in_scratch: bool,
}

impl Program {
    pub fn prepare(
        role: Role,
        name: &str,
        tools: &Tools,
        cache: &Cache,
        memory: u64,
    ) -> Result<Program> {
        let words = match Path::new(name).exists() {
            true => vec![name.to_owned()],
            false => {
                shlex::split(name).with_context(|| format!("a quote is not closed in `{name}`"))?
            }
        };
        let (first, arguments) = words
            .split_first()
            .with_context(|| format!("the {role} has no name"))?;
        ensure!(
            !arguments
                .iter()
                .any(|word| ["|", "<", ">", "&&"].contains(&word.as_str())),
            "`{name}` needs a shell; write it as sh -c '...'"
        );
        let path = std::path::absolute(first)?;
        let language = Language::of(&path).filter(|_| path.is_file());
        let (mut command, serves) = match language {
            Some(language) => {
                let source = Source {
                    path: &path,
                    language,
                    tool: tools
                        .tool(language)
                        .with_context(|| format!("cannot run {first}"))?,
                    generates: role == Role::Generator,
                };
                compile::build(&source, cache, memory)
                    .with_context(|| format!("the {role} {first} does not compile"))?
            }
            None => match which::which(&path).or_else(|_| which::which(first)) {
                Ok(program) => (vec![program.into()], false),
                Err(_) if path.is_file() => bail!(
                    "the {role} {first} is not executable, nor in a language that runit knows; \
                     run `chmod +x` on it, or give a command in quotes"
                ),
                Err(_) => bail!("the {role} `{first}` is neither a file nor an installed program"),
            },
        };
        command.extend(arguments.iter().map(OsString::from));
        Ok(Program {
            role,
            name: name.to_owned(),
            command,
            language,
            serves,
            in_scratch: matches!(role, Role::Brute | Role::Solution)
                && path.is_file()
                && arguments.is_empty(),
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Brute => "brute force",
            Role::Solution => "solution",
            Role::Checker => "checker",
        })
    }
}
