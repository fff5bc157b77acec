//! A compiled suite, started confined and waiting for jobs.

use std::cell::Cell;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use fs_err as fs;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::protocol::{Job, Listed, Pass, Reply, receive, send};
use super::{Ending, Failure, OutOfTime};
use crate::build::Program;
use crate::files;
use crate::process::{Child, Limits, Role, Sandbox, set_mode};

/// The most bytes in a test's folder. An entry counts as one block at least.
const DISK_LIMIT: u64 = 64 << 20;
const BLOCK: u64 = 4096;
/// How often a busy test's folder is measured.
const TICK: Duration = Duration::from_millis(100);
/// Tests keep their own time. This much more than they may spend means that the machine is at fault.
const BACKSTOP: u32 = 100;

pub struct Server<'a> {
    pub tests: Vec<Listed>,
    program: &'a Program,
    sandbox: &'a Sandbox,
    memory: u64,
    /// The time that the submission's tests may still take, on this server and others.
    time_left: &'a Cell<Duration>,
    socket: UnixStream,
    // Declared before its folder, so that it ends first.
    _child: Child,
    home: TempDir,
}

impl<'a> Server<'a> {
    pub fn start(
        program: &'a Program,
        sandbox: &'a Sandbox,
        memory: u64,
        time_left: &'a Cell<Duration>,
    ) -> Result<Self> {
        let home = sandbox.folder(Role::Test)?;
        let linked = program.libraries.iter().map(|file| {
            let link = home.path().join(file.file_name().unwrap_or_default());
            files::link(file, &link).map(|()| link)
        });
        let linked = [
            vec![install(program, home.path())?],
            linked.collect::<Result<_>>()?,
        ]
        .concat();
        let (mut socket, theirs) = UnixStream::pair()?;
        let limits = Limits {
            memory,
            file_size: DISK_LIMIT,
            processor_seconds: None,
            stack: None,
        };
        let mut command = sandbox.command(Role::Test, &linked[0], home.path(), &[], limits)?;
        let search_path = if cfg!(target_os = "macos") {
            "DYLD_LIBRARY_PATH"
        } else {
            "LD_LIBRARY_PATH"
        };
        // Binding every symbol now saves each forked process from doing it again.
        command
            .env(search_path, home.path())
            .env("LD_BIND_NOW", "1");
        command
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let child = Child::start(&mut command).context(
            "cannot start a suite; check that TMPDIR is open to all users and can hold programs",
        )?;
        drop(command);
        socket.set_read_timeout(Some(TICK))?;
        send(&mut socket, &sandbox.test_filter())?;
        let tests = receive(&mut Patient::new(&socket, None, Duration::ZERO))
            .context("a suite ended as it started")?;
        // Loaded now, and no longer there for a test to read.
        linked.iter().try_for_each(fs::remove_file)?;
        Ok(Server {
            tests,
            program,
            sandbox,
            memory,
            time_left,
            socket,
            _child: child,
            home,
        })
    }

    /// Starts again, with a new folder, new addresses and a new process id.
    pub fn restart(&mut self) -> Result<()> {
        *self = Server::start(self.program, self.sandbox, self.memory, self.time_left)?;
        Ok(())
    }

    pub(super) fn time_left(&self) -> Duration {
        self.time_left.get()
    }

    fn spend(&self, time: Duration) -> Result<(), OutOfTime> {
        self.time_left.set(self.time_left().saturating_sub(time));
        if self.time_left().is_zero() {
            Err(OutOfTime)
        } else {
            Ok(())
        }
    }

    pub(super) fn ask(&mut self, job: &Job) -> Result<(Vec<Pass>, Option<Failure>)> {
        send(&mut self.socket, job)?;
        let allowed =
            Duration::from_micros(job.micros.min(job.runs.iter().map(|run| run.micros).sum()));
        let reply: Reply = match receive(&mut Patient::new(
            &self.socket,
            Some(self.home.path()),
            allowed,
        )) {
            Ok(reply) => reply,
            // Code that can write files runs alone, so the first test is the one.
            Err(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
                self.spend(10 * TICK)?;
                self.restart()?;
                return Ok((
                    Vec::new(),
                    Some(Failure {
                        ending: Ending::Disk,
                        notes: Vec::new(),
                    }),
                ));
            }
            Err(error) => return Err(error).context("a suite's server stopped answering"),
        };
        let ending = Ending::of(ExitStatus::from_raw(reply.status as i32));
        if ending == Ending::Signal(libc::SIGKILL) {
            bail!("the system killed a test, perhaps because the machine is short of memory");
        }
        let failed = job.runs.get(reply.passes.len());
        let overrun = failed
            .filter(|_| ending == Ending::Time)
            .map_or(0, |run| run.micros);
        let counted = reply.passes.iter().map(|pass| pass.micros).sum::<u64>() + overrun;
        self.spend(Duration::from_micros(counted.max(reply.micros)))?;
        if fs::read_dir(self.home.path()).is_ok_and(|mut entries| entries.next().is_some())
            || !self.home.path().exists()
        {
            self.restart()?;
        }
        Ok((
            reply.passes,
            failed.map(|_| Failure {
                ending,
                notes: reply.notes,
            }),
        ))
    }
}

/// A test can look its own file up, so each is new, of a round size, and cannot be read.
fn install(program: &Program, home: &Path) -> Result<PathBuf> {
    let (path, mut code) = (home.join("test"), program.code.clone());
    code.resize(code.len().next_multiple_of(1 << 20), 0);
    fs::write(&path, code)?;
    set_mode(&path, 0o111)?;
    Ok(path)
}

/// Reads from a server for as long as its test keeps within the limit on its folder.
struct Patient<'a> {
    socket: &'a UnixStream,
    folder: Option<&'a Path>,
    deadline: Instant,
}

impl<'a> Patient<'a> {
    fn new(socket: &'a UnixStream, folder: Option<&'a Path>, allowed: Duration) -> Self {
        Patient {
            socket,
            folder,
            deadline: Instant::now() + (allowed + Duration::from_secs(3)) * BACKSTOP,
        }
    }
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Err(error)
                    if error.kind() == io::ErrorKind::WouldBlock
                        && Instant::now() < self.deadline => {}
                other => return other,
            }
            let entries = self.folder.into_iter().flat_map(WalkDir::new).flatten();
            let sizes = entries.map(|entry| {
                entry
                    .metadata()
                    .map_or(0, |metadata| metadata.len())
                    .max(BLOCK)
            });
            if sizes.sum::<u64>() > DISK_LIMIT {
                return Err(io::ErrorKind::QuotaExceeded.into());
            }
        }
    }
}
