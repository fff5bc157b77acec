//! Compiles a source file, once for each content of it and of the files that it uses.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;
use serde::{Deserialize, Serialize};

use super::java;
use super::language::{Language, Tool, run};
use crate::cache::{Cache, Key};
use crate::{files, process};

/// The shim that forks a compiled program is written for glibc.
const FORKS: bool = cfg!(all(target_os = "linux", target_env = "gnu"));
const PERL_SEED: &str = "-M5; BEGIN { my $seed = $ARGV[-1]; srand $seed; *CORE::GLOBAL::time = sub () { $seed + 1e9 } }";

#[derive(Hash)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub language: Language,
    pub tool: Tool,
    pub generates: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Built {
    uses: Vec<PathBuf>,
    /// Of those files, as they were compiled.
    digest: String,
    /// Java's class to run.
    main: String,
}

/// The command that runs the program, and whether it forks for each case.
pub fn build(source: &Source, cache: &Cache, memory: u64) -> Result<(Vec<OsString>, bool)> {
    let Source { path, tool, .. } = source;
    let (folder, built) = cached(source, cache)?;
    let mut interpreter = vec![OsString::from(&tool.program)];
    interpreter.extend(tool.flags.iter().map(OsString::from));
    Ok(match source.language {
        Language::C | Language::Cpp | Language::Rust => (vec![folder.join("main").into()], FORKS),
        Language::Pascal => (vec![folder.join("main").into()], false),
        Language::Java => {
            let java = Some(tool.program.with_file_name("java")).filter(|java| java.exists());
            let mut command = vec![java.map_or("java".into(), OsString::from)];
            let sizes = [
                format!("-Xmx{memory}"),
                format!("-Xss{}", (memory / 2).min(1 << 30)),
            ];
            command.extend(sizes.map(OsString::from));
            command.extend(
                [
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-DONLINE_JUDGE=true",
                    "-cp",
                ]
                .map(OsString::from),
            );
            command.extend([folder.into(), built.main.into()]);
            (command, false)
        }
        Language::Python => {
            interpreter.extend(["-B".into(), folder.join("serve.py").into(), path.into()]);
            (interpreter, true)
        }
        Language::Perl => {
            interpreter.extend(source.generates.then(|| PERL_SEED.into()));
            interpreter.push(path.into());
            (interpreter, false)
        }
    })
}

fn cached(source: &Source, cache: &Cache) -> Result<(PathBuf, Built)> {
    let digest = |paths: &[PathBuf]| {
        let contents: Vec<_> = paths.iter().map(|path| fs::read(path).ok()).collect();
        Key::of(contents).to_string()
    };
    let installed = fs::metadata(&source.tool.program)?.modified()?;
    let mut key = Key::of((
        env!("RUNIT_SOURCE_DIGEST"),
        source,
        installed,
        fs::read(source.path)?,
    ));
    // Which files it uses is known only from a build, so a stale one leads to the next.
    loop {
        let (folder, built) = cache.folder(&key, |folder| {
            let built = compile(source, cache, folder)?;
            Ok(Built {
                digest: digest(&built.uses),
                ..built
            })
        })?;
        let now = digest(&built.uses);
        if now == built.digest {
            return Ok((folder, built));
        }
        key = Key::of((key, now));
    }
}

fn compile(source: &Source, cache: &Cache, folder: &Path) -> Result<Built> {
    let Source { path, tool, .. } = source;
    let (main, rule) = (folder.join("main"), folder.join("main.d"));
    let mut command = Command::new(&tool.program);
    match source.language {
        Language::C | Language::Cpp => {
            let name = if source.language == Language::C {
                "c"
            } else {
                "c++"
            };
            command.args(["-x", name]).arg(path).args(["-x", "none"]);
            if FORKS {
                let (object, links_statically) = shim(&tool.program, source.generates, cache)?;
                let sanitizes = tool.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
                command
                    .arg(object)
                    .args((links_statically && !sanitizes).then_some("-static"));
                command.args(
                    source
                        .generates
                        .then_some("-Wl,--wrap=_ZNSt13random_device9_M_getvalEv"),
                );
            }
            command
                .args(&tool.flags)
                .args(["-MMD", "-MP", "-MF"])
                .arg(&rule)
                .arg("-o")
                .arg(&main);
        }
        Language::Rust => {
            command.arg(path).args(&tool.flags).args([
                "--crate-name=main",
                "--cap-lints=allow",
                "--emit=link,dep-info",
            ]);
            command.arg("--out-dir").arg(folder);
            if FORKS {
                let (object, links_statically) = shim(
                    &which::which("cc").context("`cc` is not installed")?,
                    source.generates,
                    cache,
                )?;
                command.arg(format!("-Clink-arg={}", object.display()));
                // Linked statically, the C library's clocks would come before the shim's.
                command.args(
                    (links_statically && !source.generates)
                        .then_some("-Ctarget-feature=+crt-static"),
                );
            }
        }
        Language::Pascal => {
            if source.generates {
                fs::write(
                    folder.join("runitseed.pas"),
                    include_str!("shims/runitseed.pas"),
                )?;
                command
                    .arg("-Farunitseed")
                    .arg(format!("-Fu{}", folder.display()));
            }
            command
                .args(["-l-", "-v0e", "-omain"])
                .arg(format!("-FE{}", folder.display()));
            run(command.args(&tool.flags).arg(path))?;
            return Ok(Built {
                uses: mentioned(path, &["pas", "pp", "inc"])?,
                ..Built::default()
            });
        }
        Language::Java => {
            return Ok(Built {
                main: java::compile(path, tool, folder)?,
                uses: mentioned(path, &["java"])?,
                ..Built::default()
            });
        }
        Language::Python => {
            fs::write(folder.join("serve.py"), include_str!("shims/serve.py"))?;
            let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
            command.args(&tool.flags).args(["-c", check]).arg(path);
        }
        Language::Perl => drop(command.args(&tool.flags).arg("-c").arg(path)),
    }
    run(&mut command)?;
    let (uses, _) = crate::build::inputs(&fs::read_to_string(rule).unwrap_or_default());
    Ok(Built {
        uses,
        ..Built::default()
    })
}

/// The object that makes a program fork for each case, and whether static linking works.
fn shim(compiler: &Path, generates: bool, cache: &Cache) -> Result<(PathBuf, bool)> {
    let text = include_str!("shims/serve.c");
    let (folder, links) = cache.folder(&Key::of((text, compiler, generates)), |folder| {
        fs::write(folder.join("serve.c"), text)?;
        fs::write(folder.join("empty.c"), "int main() { return 0; }")?;
        let with = |args: &[&str]| run(Command::new(compiler).current_dir(folder).args(args));
        let role = if generates {
            "-DGENERATOR"
        } else {
            "-UGENERATOR"
        };
        with(&["-O2", "-fPIC", role, "-c", "-x", "c", "serve.c"])?;
        match with(&["-static", "empty.c", "-o", "/dev/null"]) {
            Err(error) if error.is::<process::Interrupted>() => Err(error),
            other => Ok(other.is_ok()),
        }
    })?;
    Ok((folder.join("serve.o"), links))
}

/// For compilers that do not say what they read: the files near this one that it or they name.
fn mentioned(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let near = walkdir::WalkDir::new(path.parent().unwrap_or(path))
        .max_depth(3)
        .sort_by_file_name();
    let mut others: Vec<_> = near
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path())
        .collect();
    others.retain(|other| {
        other.is_file()
            && extensions.iter().any(|&it| {
                other
                    .extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(it))
            })
    });
    let (mut found, mut next) = (vec![path.to_owned()], 0);
    while let Some(file) = found.get(next) {
        let text = files::read_text(file)?.to_lowercase();
        let words: Vec<_> = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let named = |other: &mut PathBuf| {
            words.contains(
                &other
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .to_lowercase()
                    .as_str(),
            )
        };
        found.extend(others.extract_if(.., named));
        next += 1;
    }
    Ok(found)
}
