//! Compiles students' code, confined.

use std::ffi::OsString;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use fs_err as fs;

use super::host::host_file;
use super::library::Library;
use super::rustc::{self, Message, Toolchain, joined};
use super::salvage::{Dropped, Salvage};
use super::{Remark, Screened, Source};
use crate::process::{Child, Limits, Role, Sandbox};

const LIMITS: Limits = Limits {
    memory: 2 << 30,
    file_size: 256 << 20,
    processor_seconds: Some(120),
    stack: None,
};
/// The most bytes of rustc's messages that are read.
const MESSAGE_LIMIT: u64 = 16 << 20;
/// rustc reports errors in phases, and cutting a helper breaks its callers, so it takes several tries.
const TRIES: usize = 16;
const SUITE_FILE: &str = "suite.rs";
/// Goes before a suite's first line, so that the runtime's `main` is used and no line moves.
const PREFIX: &str = "#![no_main] ";

/// A compiled suite.
pub struct Program {
    pub code: Vec<u8>,
    /// The shared libraries that it needs.
    pub libraries: Vec<PathBuf>,
    /// The tests that did not compile and were left out.
    pub dropped: Vec<Dropped>,
    /// How the student's module, if there is one, is named in a panic.
    pub module_path: Option<PathBuf>,
}

impl Program {
    /// How the suite's file is named in a failed check or a panic.
    pub const SUITE_FILE: &'static str = SUITE_FILE;
}

/// Either a program, or the errors that show why there is none.
pub type Compiled = Result<Program, Vec<Remark>>;

pub struct Compiler<'a> {
    library: Library,
    sandbox: &'a Sandbox,
    toolchain: Toolchain,
    deps: PathBuf,
    groups: Vec<PathBuf>,
    standard_library: Vec<PathBuf>,
}

impl<'a> Compiler<'a> {
    pub fn new(library: Library, groups: &[PathBuf], sandbox: &'a Sandbox) -> Result<Self> {
        let mut toolchain = library.toolchain.clone();
        if sandbox.hides(&toolchain.sysroot) {
            let parts = ["bin/rustc", "lib"].map(PathBuf::from);
            toolchain.sysroot = sandbox.stage(&toolchain.sysroot, &parts)?;
        }
        let whole = |folder: &Path| sandbox.stage(folder, &[PathBuf::new()]);
        let deps = whole(&library.deps)?;
        let standard_library = rustc::standard_library(&deps)?;
        let groups = groups
            .iter()
            .map(|group| whole(group))
            .collect::<Result<_>>()?;
        Ok(Compiler {
            library,
            sandbox,
            toolchain,
            deps,
            groups,
            standard_library,
        })
    }

    /// A suite against a group of the assignment's implementations.
    pub fn suite(&self, suite: &Screened, group: usize) -> Result<Compiled> {
        let library = self.groups[group].join(format!("lib{}.rlib", self.library.recipe.name));
        self.program(suite, true, &library, group)
    }

    /// The staff suite against a student's module.
    pub fn implementation(
        &self,
        module: &Screened,
        staff_suite: Source,
        group: usize,
    ) -> Result<Compiled> {
        if !module.forbidden.is_empty() {
            return Ok(Err(module
                .forbidden
                .iter()
                .map(|(_, remark)| remark.clone())
                .collect()));
        }
        // Each call gets a folder of its own, so that this one cannot read the staff suite.
        let home = self.sandbox.folder(Role::Compiler)?;
        let (root, path) = self.library.lay_out(home.path(), module.source.text)?;
        let mut args = self.library.recipe.args(&self.deps, false);
        args.extend([
            root.into(),
            "-Cmetadata=student".into(),
            "-olibstudent.rlib".into(),
        ]);
        let errors = match self.rustc(home.path(), args, &[], Some((&path, module.source)))? {
            Ok(errors) => errors,
            Err(refusal) => return Ok(Err(vec![refusal])),
        };
        if !errors.is_empty() {
            let Source { name, text } = module.source;
            return Ok(Err(errors
                .iter()
                .take(10)
                .map(|error| error.remark(Some((&path, name, text))))
                .collect()));
        }
        let suite = Screened {
            source: staff_suite,
            forbidden: Vec::new(),
            may_keep_state: true,
        };
        let program = self.program(&suite, false, &home.path().join("libstudent.rlib"), group)?;
        Ok(program.map(|program| Program {
            module_path: Some(path),
            ..program
        }))
    }

    fn program(
        &self,
        suite: &Screened,
        is_students: bool,
        library: &Path,
        group: usize,
    ) -> Result<Compiled> {
        let home = self.sandbox.folder(Role::Compiler)?;
        let (host, source) = (&self.groups[group], suite.source);
        let mut args = self.library.recipe.args(&self.deps, true);
        args.extend([SUITE_FILE, "-otest", "-Cstrip=symbols"].map(Into::into));
        // A staff suite is large enough to be worth spreading over idle cores.
        args.push(format!("-Ccodegen-units={}", if is_students { 1 } else { 4 }).into());
        args.extend([
            joined("-Ldependency=", host),
            joined("--extern=__runit_link=", &host.join("lib__runit_link.rlib")),
        ]);
        args.push(joined(
            &format!("--extern={}=", self.library.recipe.name),
            library,
        ));

        let mut salvage = Salvage::new(source.text);
        let mut errors: Vec<_> = suite
            .forbidden
            .iter()
            .map(|(byte, remark)| (vec![*byte], remark.clone()))
            .collect();
        let mut first_errors = Vec::new();
        for _ in 0..TRIES {
            if first_errors.is_empty() {
                first_errors.extend(errors.iter().take(10).map(|(_, remark)| remark.clone()));
            }
            if !errors.is_empty() && !salvage.cut(&errors) {
                break;
            }
            fs::write(
                home.path().join(SUITE_FILE),
                format!("{PREFIX}{}\nextern crate __runit_link as _;", salvage.text),
            )?;
            let screened = is_students.then_some((Path::new(SUITE_FILE), source));
            let messages =
                match self.rustc(home.path(), args.clone(), &[host, library], screened)? {
                    Ok(messages) => messages,
                    Err(refusal) => return Ok(Err(vec![refusal])),
                };
            if messages.is_empty() {
                return Ok(Ok(Program {
                    code: fs::read(home.path().join("test"))?,
                    libraries: [&[host.join(host_file())], &self.standard_library[..]].concat(),
                    dropped: salvage.dropped,
                    module_path: None,
                }));
            }
            let placed = |message: &Message| {
                let bytes = message
                    .spans_in(SUITE_FILE.as_ref())
                    .into_iter()
                    .map(|span| (span.byte_start as usize).saturating_sub(PREFIX.len()));
                (
                    bytes.collect(),
                    message.remark(screened.map(|(path, _)| (path, source.name, source.text))),
                )
            };
            errors = messages.iter().map(placed).collect();
        }
        Ok(Err(first_errors))
    }

    /// The errors, or a reason to refuse the student's file and show none of them.
    fn rustc(
        &self,
        home: &Path,
        args: Vec<OsString>,
        readable: &[&Path],
        students: Option<(&Path, Source)>,
    ) -> Result<Result<Vec<Message>, Remark>> {
        let (log, dep_info) = (home.join("stderr"), home.join("inputs.d"));
        let _ = fs::remove_file(&dep_info);
        let stderr = fs::File::create(&log)?;
        self.sandbox.share(home)?;
        let readable = [readable, &[&self.toolchain.sysroot, &self.deps]].concat();
        let mut command = self.sandbox.command(
            Role::Compiler,
            &self.toolchain.rustc(),
            home,
            &readable,
            LIMITS,
        )?;
        let path = joined(
            "/usr/local/bin:/usr/bin:/bin:",
            &self.toolchain.sysroot.join("bin"),
        );
        command
            .args(args)
            .args(["--emit=link,dep-info=inputs.d", "--force-warn=unsafe_code"]);
        command
            .env("PATH", path)
            .envs(self.library.recipe.env.iter().cloned());
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(stderr.into_file());
        let status = Child::start(&mut command)
            .context("cannot start rustc confined")?
            .wait()?;

        let mut text = Vec::new();
        fs::File::open(&log)?
            .take(MESSAGE_LIMIT)
            .read_to_end(&mut text)?;
        let (unsafe_code, errors): (Vec<_>, Vec<_>) = rustc::messages(&text)
            .into_iter()
            .partition(Message::is_unsafe);
        if let Some((path, source)) = students {
            if let Some(span) = unsafe_code
                .iter()
                .find_map(|message| message.spans_in(path).first().copied())
            {
                return Ok(Err(source.remark(
                    "refused: a submission may not use unsafe code",
                    span.line_start,
                )));
            }
            let (inputs, read_environment) =
                rustc::inputs(&fs::read_to_string(&dep_info).unwrap_or_default());
            let is_outside = |input: &PathBuf| {
                !fs::canonicalize(home.join(input)).is_ok_and(|input| {
                    input.starts_with(fs::canonicalize(home).unwrap_or_default())
                })
            };
            if inputs.iter().any(is_outside) || (read_environment && path == Path::new(SUITE_FILE))
            {
                return Ok(Err(Remark::new(
                    "refused: a submission may not read other files or the environment as it compiles",
                )));
            }
        }
        if let Some(error) = errors.iter().find(|error| error.is_from_outside()) {
            bail!("{}", error.rendered());
        }
        match (status.code(), status.signal()) {
            (Some(0), _) => Ok(Ok(errors)),
            (Some(1), _) if !errors.is_empty() => Ok(Ok(errors)),
            (_, Some(signal))
                if ![libc::SIGKILL, libc::SIGTERM, libc::SIGINT].contains(&signal) =>
            {
                Ok(Err(Remark::new(
                    "refused: the compiler ran past its limits of time or memory on this file",
                )))
            }
            _ => bail!(
                "rustc failed ({status}): {}",
                String::from_utf8_lossy(&text[..text.len().min(500)])
            ),
        }
    }
}
