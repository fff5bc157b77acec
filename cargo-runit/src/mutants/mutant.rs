//! One change to the source, and what became of it.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use serde::Serialize;

pub struct File {
    /// From the top of the workspace.
    pub path: PathBuf,
    pub text: String,
    /// The first byte of each line.
    starts: Vec<usize>,
}

pub struct Mutant {
    /// Its place in the project's units, and that of its file.
    pub unit: usize,
    pub file: usize,
    pub change: Change,
    /// The probe that a test must pass to notice it.
    pub site: usize,
    pub status: Status,
    pub reason: Option<String>,
    pub covered_by: Vec<usize>,
    pub killed_by: Vec<usize>,
}

#[derive(Clone)]
pub struct Change {
    pub operator: Operator,
    pub bytes: Range<usize>,
    pub replacement: String,
    pub description: String,
    /// The innermost statement or other code that always runs with it.
    pub region: Region,
    /// Whether the compiler runs it, so that an endless loop in it would stop a whole build.
    pub is_const: bool,
    /// What each `#[cfg]` around it within its function asks for.
    pub conditions: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Region {
    Function,
    /// Starting at this byte.
    Statement(usize),
    /// The body of an arm or of a closure.
    Expression(Range<usize>),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Operator {
    Body,
    #[serde(rename = "operator")]
    Binary,
    Negation,
    Arm,
    Guard,
    Condition,
    Field,
    Statement,
    Call,
    Constant,
    Range,
    Arguments,
    Jump,
}

/// Named as in Stryker's schema.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Status {
    Pending,
    Killed,
    Timeout,
    Survived,
    NoCoverage,
    CompileError,
    Ignored,
}

/// Counted from 1, in UTF-16 units, as editors and Stryker's viewer count.
#[derive(Clone, Copy, Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What a run found.
pub struct Findings<'a> {
    pub files: &'a [File],
    /// In the order of the source.
    pub mutants: &'a [Mutant],
    /// The names that mutants' lists of tests point to.
    pub tests: &'a [String],
}

impl<'a> Findings<'a> {
    pub fn by_file(&self) -> impl Iterator<Item = (&'a File, &'a [Mutant])> {
        let (files, runs) = (
            self.files,
            self.mutants.chunk_by(|left, right| left.file == right.file),
        );
        runs.map(|mutants| (&files[mutants[0].file], mutants))
    }
}

impl File {
    pub fn new(path: PathBuf, text: String) -> File {
        let later = text.match_indices('\n').map(|(end, _)| end + 1);
        File {
            path,
            starts: [0].into_iter().chain(later).collect(),
            text,
        }
    }

    pub fn position(&self, byte: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= byte);
        let before = &self.text[self.starts[line - 1]..byte];
        Position {
            line,
            column: before.encode_utf16().count() + 1,
        }
    }

    /// The whole lines that hold these bytes, without the last one's end.
    pub fn lines(&self, bytes: Range<usize>) -> Range<usize> {
        let start = self.text[..bytes.start]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        start
            ..self.text[bytes.end..]
                .find('\n')
                .map_or(self.text.len(), |end| bytes.end + end)
    }
}

impl Change {
    /// These bytes of the file's text, which hold the change, with it made.
    pub fn apply(&self, text: &str, bytes: Range<usize>) -> String {
        [
            &text[bytes.start..self.bytes.start],
            &self.replacement,
            &text[self.bytes.end..bytes.end],
        ]
        .concat()
    }
}

impl Status {
    pub fn is_caught(self) -> bool {
        matches!(self, Status::Killed | Status::Timeout)
    }

    pub fn is_missed(self) -> bool {
        matches!(self, Status::Survived | Status::NoCoverage)
    }

    /// As the manual has it.
    pub fn word(self) -> &'static str {
        match self {
            Status::Pending => "not tried",
            Status::Killed => "caught",
            Status::Timeout => "timed out",
            Status::Survived => "survived",
            Status::NoCoverage => "not reached",
            Status::CompileError => "does not compile",
            Status::Ignored => "ignored",
        }
    }
}

/// The percentage that is caught, of those that count.
pub fn score<'a>(mutants: impl IntoIterator<Item = &'a Mutant>) -> Option<f64> {
    let counted = mutants
        .into_iter()
        .filter(|mutant| mutant.status.is_caught() || mutant.status.is_missed());
    let (caught, all) = counted.fold((0, 0), |(caught, all), mutant| {
        (caught + u32::from(mutant.status.is_caught()), all + 1)
    });
    (all > 0).then(|| 100.0 * f64::from(caught) / f64::from(all))
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
