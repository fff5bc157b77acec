//! What the search found, as its program wrote it, as a page and as JSON.

use serde::{Deserialize, Serialize};

use super::target::{Passing, Target};
use crate::excerpt::clipped;

/// Comes between the result and each `&mut` argument.
const SEPARATOR: char = '\u{1f}';
const BAR: u64 = 20;

#[derive(Deserialize)]
pub struct Report {
    complexity: u32,
    executions: u64,
    pub branches: Vec<Branch>,
    pub cases: Vec<Case>,
    pub findings: Vec<Case>,
    /// The inputs that the program was told to avoid.
    pub crashed: Vec<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
pub struct Branch {
    pub function: String,
    pub file: String,
    pub line: u32,
    pub label: String,
    pub condition: bool,
    #[serde(skip_serializing)]
    pub reached_at: Option<u64>,
    #[serde(skip_serializing)]
    inputs: u64,
}

#[derive(Deserialize)]
pub struct Case {
    pub input: Vec<String>,
    pub ending: Ending,
    pub branch: Option<usize>,
    /// For each argument, an expression if there is one, and the list of its choices.
    pub code: Vec<(Option<String>, String)>,
}

#[derive(Deserialize)]
pub enum Ending {
    Returned(String),
    Varied,
    Panicked(String),
    Hung,
    Overflowed,
    Crashed(String),
}

#[derive(Serialize)]
pub struct Summary<'a> {
    complexity: u32,
    covered: usize,
    total: usize,
    executions: u64,
    cases: Vec<Row<'a>>,
    findings: Vec<Row<'a>>,
    missed: Vec<&'a Branch>,
}

#[derive(Serialize)]
struct Row<'a> {
    input: &'a [String],
    output: String,
}

impl Case {
    /// The `Debug` text of the result, and then of each `&mut` argument.
    pub fn values(text: &str) -> impl Iterator<Item = &str> {
        text.split(SEPARATOR)
    }

    pub fn output(&self, target: &Target) -> String {
        match &self.ending {
            Ending::Returned(text) => {
                let changed = target
                    .parameters
                    .iter()
                    .filter(|it| it.passing == Passing::Mutable);
                let names = [String::new()]
                    .into_iter()
                    .chain(changed.map(|it| format!(", {} = ", it.name)));
                names
                    .zip(Case::values(text))
                    .map(|(name, value)| name + value)
                    .collect()
            }
            Ending::Varied => "differs from call to call".into(),
            Ending::Panicked(text) => format!("panics: {text}"),
            Ending::Hung => "hangs: it is still going after 100 million steps".into(),
            Ending::Overflowed => "overflows the stack".into(),
            Ending::Crashed(cause) => format!("the process {cause}"),
        }
    }

    /// On one line, and not too long.
    pub fn line(&self, target: &Target) -> String {
        let [input, output] =
            [self.input.join(", "), self.output(target)].map(|text| clipped(text.as_bytes(), 200));
        format!("{}({input}) -> {output}", target.function.name())
    }
}

impl Branch {
    pub fn line(&self) -> String {
        format!("{}:{}  {}", self.file, self.line, self.label)
    }
}

impl Report {
    pub fn missed(&self) -> impl Iterator<Item = &Branch> {
        self.branches
            .iter()
            .filter(|branch| branch.reached_at.is_none())
    }

    pub fn summary(&self, target: &Target) -> Summary<'_> {
        let proper = self.branches.iter().filter(|branch| !branch.condition);
        let reached = proper.clone().filter_map(|branch| branch.reached_at);
        let [cases, findings] = [&self.cases, &self.findings].map(|cases| {
            cases
                .iter()
                .map(|case| Row {
                    input: &case.input,
                    output: case.output(target),
                })
                .collect()
        });
        Summary {
            complexity: self.complexity,
            covered: reached.clone().count(),
            total: proper.count(),
            executions: reached.max().unwrap_or(0),
            missed: self.missed().collect(),
            cases,
            findings,
        }
    }

    /// `counted` says which inputs the histogram counts.
    pub fn page(&self, target: &Target, counted: &str) -> String {
        let mut proper: Vec<_> = self
            .branches
            .iter()
            .filter(|branch| !branch.condition)
            .collect();
        proper.sort_by_key(|branch| (&branch.file, branch.line));
        let most = proper
            .iter()
            .map(|branch| branch.inputs)
            .max()
            .unwrap_or(0)
            .max(1);
        let bar = |branch: &&Branch| {
            let length = (branch.inputs * BAR).div_ceil(most) as usize;
            format!(
                "{:>8} {:<2$} {3}",
                branch.inputs,
                "#".repeat(length),
                BAR as usize,
                branch.line()
            )
        };
        let missed = |condition| {
            self.missed()
                .filter(|branch| branch.condition == condition)
                .map(Branch::line)
                .collect()
        };
        let lines = |cases: &[Case]| cases.iter().map(|case| case.line(target)).collect();
        let sections: [(&str, Vec<String>); 5] = [
            (
                &format!("{counted}, by branch"),
                proper.iter().map(bar).collect(),
            ),
            ("Cases", lines(&self.cases)),
            ("Findings", lines(&self.findings)),
            (
                "Branches not reached by an input that came to an end",
                missed(false),
            ),
            ("Conditions not reached", missed(true)),
        ];
        let sections = sections.iter().filter(|(_, lines)| !lines.is_empty());
        let page: String = sections
            .map(|(title, lines)| format!("{title}:\n  {}\n\n", lines.join("\n  ")))
            .collect();
        let Summary {
            complexity,
            covered,
            total,
            executions,
            ..
        } = self.summary(target);
        page + &format!(
            "{} (complexity {complexity}): {covered} of {total} branches reached, the last at execution {executions} of {}; cases: {}; findings: {}\n",
            target.function.name(),
            self.executions,
            self.cases.len(),
            self.findings.len()
        )
    }
}
