//! Reads both tools' reports, and matches the mutants that both make.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde_json::Value;

const COLLECTIONS: [&str; 7] = [
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "HashMap",
    "HashSet",
    "LinkedList",
    "VecDeque",
];

pub struct Verdicts(BTreeMap<Change, Outcome>);

/// Both tools place a body at its first statement, so the position also tells the function.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    file: String,
    line: u64,
    column: u64,
    /// By runit's name for it.
    operator: String,
    replacement: String,
}

struct Outcome {
    verdict: Verdict,
    /// In the tool's own words.
    status: String,
    description: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Caught,
    Missed,
    Unviable,
    /// It agrees with nothing, since cargo-mutants has no such verdict.
    Ignored,
}

impl Verdicts {
    pub fn of_runit(report: &Value) -> Result<Self> {
        let mut verdicts = Self(BTreeMap::new());
        for (file, entry) in report["files"].as_object().context("no files")? {
            for mutant in entry["mutants"].as_array().context("no mutants")? {
                let operator = text(&mutant["mutatorName"])?;
                let (start, replacement) = (&mutant["location"]["start"], &mutant["replacement"]);
                let change = Change::new(file, start, operator, text(replacement)?)?;
                let outcome = Outcome::new(&mutant["status"], &mutant["description"])?;
                verdicts.add(change, outcome);
            }
        }
        Ok(verdicts)
    }

    pub fn of_cargo_mutants(report: &Value) -> Result<Self> {
        let mut verdicts = Self(BTreeMap::new());
        for outcome in report["outcomes"].as_array().context("no outcomes")? {
            let Some(mutant) = outcome["scenario"].get("Mutant") else {
                continue;
            };
            let operator = match text(&mutant["genre"])? {
                "FnValue" => "body",
                "BinaryOperator" => "operator",
                "UnaryOperator" => "negation",
                "MatchArm" => "arm",
                "MatchArmGuard" => "guard",
                "StructField" => "field",
                other => other,
            };
            let (file, replacement) = (text(&mutant["file"])?, text(&mutant["replacement"])?);
            let change = Change::new(file, &mutant["span"]["start"], operator, replacement)?;
            verdicts.add(change, Outcome::new(&outcome["summary"], &mutant["name"])?);
        }
        Ok(verdicts)
    }

    fn add(&mut self, mut change: Change, outcome: Outcome) {
        // Two changes may start together and read alike, as in `a && b` and `a` forced to `true`.
        while self.0.contains_key(&change) {
            change.operator.push('+');
        }
        self.0.insert(change, outcome);
    }

    pub fn made(&self) -> usize {
        self.0.len()
    }

    pub fn judged(&self) -> usize {
        let is_judged = |it: &&Outcome| matches!(it.verdict, Verdict::Caught | Verdict::Missed);
        self.0.values().filter(is_judged).count()
    }
}

impl Change {
    fn new(file: &str, start: &Value, operator: &str, replacement: &str) -> Result<Self> {
        Ok(Self {
            file: file.into(),
            line: start["line"].as_u64().context("no line")?,
            column: start["column"].as_u64().context("no column")?,
            operator: operator.into(),
            replacement: respelled(replacement),
        })
    }
}

impl Outcome {
    fn new(status: &Value, description: &Value) -> Result<Self> {
        let status = text(status)?;
        let verdict = match status {
            "Killed" | "CaughtMutant" | "Timeout" => Verdict::Caught,
            "Survived" | "NoCoverage" | "MissedMutant" => Verdict::Missed,
            "CompileError" | "Unviable" => Verdict::Unviable,
            "Ignored" => Verdict::Ignored,
            _ => bail!("{description} has no verdict, but `{status}`"),
        };
        Ok(Self {
            verdict,
            status: status.into(),
            description: text(description)?.into(),
        })
    }
}

pub fn print_agreement(ours: &Verdicts, peer: &Verdicts) {
    let (mut agreed, mut disagreements, mut unmatched) = (0, Vec::new(), Vec::new());
    for (change, theirs) in &peer.0 {
        match ours.0.get(change) {
            Some(ours) if ours.verdict == theirs.verdict => agreed += 1,
            Some(ours) => disagreements.push((ours, theirs)),
            None => unmatched.push(theirs),
        }
    }
    let (differ, shared) = (disagreements.len(), agreed + disagreements.len());
    println!("Both make {shared} mutants: {agreed} verdicts agree, and {differ} differ.");
    for (ours, theirs) in disagreements {
        println!(
            "- `{}`: {} in runit, {} in cargo-mutants",
            theirs.description, ours.status, theirs.status
        );
    }
    let made = unmatched.len();
    unmatched.retain(|outcome| outcome.verdict != Verdict::Unviable);
    let viable = unmatched.len();
    println!("\nOnly cargo-mutants makes {made}, of which {viable} compile.");
    for outcome in unmatched {
        println!("- `{}`: {}", outcome.description, outcome.status);
    }
}

/// One spelling for values that the tools write differently.
fn respelled(replacement: &str) -> String {
    let code: String = replacement.split_whitespace().collect();
    let code = code.replace("::std::", "std::");
    COLLECTIONS.iter().fold(code, |code, name| {
        code.replace(&format!("{name}::new()"), "Default::default()")
            .replace(&format!("{name}::from_iter("), "FromIterator::from_iter(")
    })
}

fn text(value: &Value) -> Result<&str> {
    let text = value.as_str();
    text.with_context(|| format!("expected text, not {value}"))
}
