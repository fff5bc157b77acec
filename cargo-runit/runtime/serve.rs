//! The server. It runs no test itself, so each process that it forks starts from the same state.

use std::os::unix::net::UnixStream;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{LazyLock, Mutex};
use std::{io, process};

use runit::__private::{Problem, registered, skip_shrinking, with_runner};

use crate::protocol::{Job, Listed, Note, Pass, Reply, Words, exit, receive, send};
use crate::{platform, probe};

/// A test passes only by writing here, which no safe code can reach: not by printing or exiting.
static PASSES: LazyLock<Board> = LazyLock::new(|| Board::new(1 << 12));
static NOTES: LazyLock<Board> = LazyLock::new(|| Board::new(1 << 12));
static EXPLAIN: AtomicBool = AtomicBool::new(false);
static MAY_SKIP: AtomicBool = AtomicBool::new(false);
static FAILED: AtomicBool = AtomicBool::new(false);

/// The most characters in a line of a note.
const LINE_LIMIT: usize = 400;

pub fn main() {
    with_runner(report, |run| drop(serve(run)));
}

fn serve(run: &dyn Fn(usize)) -> io::Result<()> {
    let mut grader: UnixStream = platform::take_stdin()?;
    let _ = (&*PASSES, &*NOTES);
    platform::settle(&receive::<Vec<u64>>(&mut grader)?)?;
    send(&mut grader, &tests())?;
    loop {
        let job: Job = receive(&mut grader)?;
        let (status, micros) = platform::in_child(job.seed, || work(&job, run))?;
        send(
            &mut grader,
            &Reply {
                passes: PASSES.drain(),
                notes: NOTES.drain(),
                status,
                micros,
            },
        )?;
    }
}

fn tests() -> Vec<Listed> {
    let wanted = (0..)
        .zip(registered())
        .filter(|(_, (_, method))| !method.ignored);
    let listed = wanted.map(|(number, (suite, method))| Listed {
        number,
        module: suite.module.to_owned(),
        suite: suite.name.to_owned(),
        name: method.name.to_owned(),
    });
    listed.collect()
}

fn work(job: &Job, run: &dyn Fn(usize)) {
    EXPLAIN.store(job.explain, Relaxed);
    MAY_SKIP.store(job.may_skip, Relaxed);
    if !job.explain {
        skip_shrinking();
    }
    for test in &job.runs {
        let start = platform::allow(test.micros, job.micros);
        let (steps, reach) = probe::measure(job.member, test.steps, || run(test.number as usize));
        if FAILED.load(Relaxed) {
            platform::quit(exit::FAILED);
        }
        PASSES.post(&Pass {
            steps,
            micros: platform::clock() - start,
            reach,
        });
    }
}

fn report(problem: Problem) {
    if MAY_SKIP.load(Relaxed) && problem.lines[0] == "skipped" {
        return;
    }
    if !EXPLAIN.load(Relaxed) {
        platform::quit(exit::FAILED);
    }
    FAILED.store(true, Relaxed);
    let (file, line) = problem.place.unwrap_or_default();
    let lines = problem.lines.iter().flat_map(|text| text.lines()).take(8);
    let lines = lines
        .map(|line| line.chars().take(LINE_LIMIT).collect())
        .collect();
    NOTES.post(&Note {
        is_check: problem.is_check,
        file,
        line: line.into(),
        lines,
    });
}

/// Memory that outlives a child: a length, and then that many words.
struct Board(Mutex<&'static [AtomicU64]>);

impl Board {
    fn new(words: usize) -> Self {
        Board(Mutex::new(
            platform::shared_words(words).unwrap_or_else(|_| process::abort()),
        ))
    }

    /// Does nothing once the board is full.
    fn post(&self, item: &impl Words) {
        let mut words = Vec::new();
        item.put(&mut words);
        let Ok(board) = self.0.lock() else { return };
        let length = board[0].load(Relaxed) as usize;
        if let Some(room) = board.get(1 + length..1 + length + words.len()) {
            room.iter()
                .zip(&words)
                .for_each(|(cell, &word)| cell.store(word, Relaxed));
            board[0].store((length + words.len()) as u64, Relaxed);
        }
    }

    fn drain<T: Words>(&self) -> Vec<T> {
        let Ok(board) = self.0.lock() else {
            return Vec::new();
        };
        let length = board[0].swap(0, Relaxed) as usize;
        let words: Vec<u64> = board[1..]
            .iter()
            .take(length)
            .map(|cell| cell.load(Relaxed))
            .collect();
        let mut rest = &words[..];
        std::iter::from_fn(|| T::take(&mut rest)).collect()
    }
}
