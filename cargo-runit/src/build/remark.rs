//! Something to tell a person about a line of code: a compile error, a failed check or a panic.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most characters kept of any one line.
const WIDTH: usize = 300;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub message: String,
    /// Absent where the place is in code that the reader may not see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub number: usize,
    pub text: String,
}

impl Remark {
    pub fn new(message: impl AsRef<str>) -> Remark {
        Remark {
            message: clean(message.as_ref()),
            at: None,
            details: Vec::new(),
        }
    }

    /// A heading with remarks indented beneath it.
    pub fn beneath(heading: String, remarks: &[Remark]) -> String {
        remarks.iter().fold(heading, |text, remark| {
            text + &format!("\n{remark}").replace('\n', "\n    ")
        })
    }

    pub fn at(self, file: &str, source: &str, number: usize) -> Remark {
        let text = clean(
            source
                .lines()
                .nth(number.wrapping_sub(1))
                .unwrap_or("")
                .trim(),
        );
        Remark {
            at: Some(Line {
                file: file.to_owned(),
                number,
                text,
            }),
            ..self
        }
    }

    pub fn with(self, details: impl IntoIterator<Item = impl AsRef<str>>) -> Remark {
        Remark {
            details: details
                .into_iter()
                .take(8)
                .map(|line| clean(line.as_ref()))
                .collect(),
            ..self
        }
    }
}

/// One short line with nothing in it that a terminal obeys.
fn clean(text: &str) -> String {
    let mut rest = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let line: String = rest.by_ref().take(WIDTH).collect();
    if rest.next().is_some() {
        line + "..."
    } else {
        line
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.at {
            Some(Line { file, number, text }) => {
                write!(f, "{file}:{number}: {}\n  | {text}", self.message)?
            }
            None => f.write_str(&self.message)?,
        }
        self.details
            .iter()
            .try_for_each(|detail| write!(f, "\n  | {detail}"))
    }
}
