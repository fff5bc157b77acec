//! Runs one program, case after case.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};

use super::language::Language;
use super::program::{Program, Role};
use crate::files;
use crate::process::{self, Allowance, Child, Ending, Limits, Spool, Usage};

pub const OUTPUT_LIMIT: u64 = 256 << 20;
const JVM_MEMORY: u64 = 256 << 20;
/// What each language says when it is refused memory.
const NO_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "memory allocation of ",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "Out of memory",
    "Runtime error 203",
];

pub struct Runner<'a> {
    program: &'a Program,
    allowance: Allowance,
    arguments: Vec<OsString>,
    scratch: &'a Path,
    stdin: File,
    pub stdout: Spool,
    stderr: Spool,
    server: Option<(Child, UnixStream)>,
}

/// A run that did not end well.
pub struct Trouble {
    pub ending: Ending,
    /// Completes "the solution ...".
    pub cause: String,
    pub stderr: String,
}

/// What every program is held to.
pub fn limits(stack: Option<u64>) -> Limits {
    Limits {
        memory: u64::MAX,
        file_size: OUTPUT_LIMIT,
        processor_seconds: None,
        stack,
    }
}

impl<'a> Runner<'a> {
    pub fn new(
        program: &'a Program,
        mut allowance: Allowance,
        stdin: &Path,
        arguments: &[&Path],
        scratch: &'a Path,
    ) -> Result<Self> {
        if program.language == Some(Language::Java) {
            allowance.memory += JVM_MEMORY;
        }
        Ok(Runner {
            program,
            allowance,
            arguments: arguments.iter().map(OsString::from).collect(),
            scratch,
            stdin: File::open(stdin)?,
            stdout: Spool::new()?,
            stderr: Spool::new()?,
            server: None,
        })
    }

    pub fn program(&self) -> &'a Program {
        self.program
    }

    /// Only a generator sees the seed.
    pub fn run(&mut self, seed: u64) -> Result<Option<Trouble>> {
        self.stdin.rewind()?;
        self.stdout.fill(&[])?;
        self.stderr.fill(&[])?;
        let ending = match self.program.serves {
            true => self.fork(seed)?,
            false => {
                let child = self.start(&mut self.command(seed)?)?;
                child.limit_processor(self.backstop());
                child.finish(self.allowance)?
            }
        };
        let full = self.stdout.size()? >= OUTPUT_LIMIT;
        if ending == Ending::Exited(0) && !full {
            return Ok(None);
        }
        let stderr = files::decode(&self.stderr.tail(16 << 10)?);
        let (ending, cause) = match ending {
            _ if full || self.stderr.size()? >= OUTPUT_LIMIT => (
                Ending::Signalled(libc::SIGXFSZ),
                format!("printed more than {} MB", OUTPUT_LIMIT >> 20),
            ),
            Ending::OutOfTime => (
                ending,
                format!("took more than {} s", self.allowance.time.as_secs_f64()),
            ),
            Ending::OutOfMemory => (
                ending,
                format!("used more than {} MB", self.allowance.memory >> 20),
            ),
            _ if NO_MEMORY.iter().any(|sign| stderr.contains(sign)) => {
                (Ending::OutOfMemory, "could not allocate memory".into())
            }
            _ => (ending, ending.to_string()),
        };
        Ok(Some(Trouble {
            ending,
            cause,
            stderr: without_own_frame(&stderr),
        }))
    }

    fn fork(&mut self, seed: u64) -> Result<Ending> {
        let (child, mut channel) = match self.server.take() {
            Some(server) => server,
            None => {
                let (ours, theirs) = UnixStream::pair()?;
                let mut command = self.command(seed)?;
                process::inherit(&mut command, theirs.as_fd());
                command.env("RUNIT_CHANNEL", theirs.as_raw_fd().to_string());
                if self.program.language == Some(Language::Python) {
                    command.env("RUNIT_SECONDS", self.backstop().to_string());
                    command.envs(
                        (self.program.role == Role::Generator).then_some(("RUNIT_GENERATOR", "1")),
                    );
                }
                process::limit(&mut command, limits(None));
                (self.start(&mut command)?, ours)
            }
        };
        let ending = child.serve(self.allowance, || {
            let mut reply = [[0; 8]; 3];
            channel.write_all(&seed.to_ne_bytes())?;
            channel.read_exact(reply.as_flattened_mut())?;
            let [status, microseconds, memory] = reply.map(u64::from_ne_bytes);
            Ok(Usage {
                status: ExitStatus::from_raw(status as i32),
                processor: Duration::from_micros(microseconds),
                memory,
                inherited: 0,
            })
        });
        match ending {
            // It could not be loaded, as with a huge array, or it signalled its own group.
            Err(error) if error.is::<io::Error>() => return child.finish(self.allowance),
            Ok(Ending::Exited(_) | Ending::Signalled(_)) => self.server = Some((child, channel)),
            _ => {}
        }
        ending
    }

    fn command(&self, seed: u64) -> Result<Command> {
        let mut command = Command::new(&self.program.command[0]);
        command
            .args(&self.program.command[1..])
            .args(&self.arguments);
        command
            .stdin(self.stdin.try_clone()?)
            .stdout(self.stdout.writer()?)
            .stderr(self.stderr.writer()?);
        if self.program.in_scratch {
            command.current_dir(self.scratch);
        }
        if self.program.role == Role::Generator {
            command
                .arg(seed.to_string())
                .env("PYTHONHASHSEED", "0")
                .env("PERL_HASH_SEED", "0");
        }
        Ok(command)
    }

    /// Far more than any run is allowed.
    fn backstop(&self) -> u64 {
        8 * (self.allowance.wall.as_secs() + 1)
    }

    fn start(&self, command: &mut Command) -> Result<Child> {
        let Program { role, name, .. } = self.program;
        Child::start(command).with_context(|| format!("cannot start the {role} {name}"))
    }
}

/// A Python traceback starts in the script that forks.
fn without_own_frame(stderr: &str) -> String {
    let own = |line: &&str| {
        line.contains("/serve.py\", line ")
            || *line == "    exec(_runit())"
            || *line == "    ~~~~^^^^^^^^^^"
    };
    stderr
        .lines()
        .filter(|line| !own(line))
        .collect::<Vec<_>>()
        .join("\n")
}
