//! What a search found.

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// McCabe's, of the first traced function called. Each `&&` and `||` counts.
    pub complexity: u32,
    /// Every branch and condition of each traced function that was called.
    pub branches: Vec<Branch>,
    /// Few and small inputs that together reach all that was reached.
    pub cases: Vec<Case>,
    /// One small input for each place that panics, and for each way of not ending.
    pub findings: Vec<Case>,
    /// How many executions the search made in all.
    pub executions: u64,
    /// For each generation of a genetic search, how many branches its population reached.
    pub generations: Vec<usize>,
}

/// One way that a decision can go.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The function that it is in.
    pub function: &'static str,
    /// The file that it is in.
    pub file: &'static str,
    /// Counted from 1.
    pub line: u32,
    /// Such as "`a == b` is true".
    pub label: &'static str,
    /// Whether it is only a part of a decision, or a comparison that decides nothing where it stands.
    pub is_condition: bool,
    /// The execution that first reached it and came to an end.
    pub reached_at: Option<u64>,
    /// How many executions reached it; in a genetic search, how many of the last generation.
    pub inputs: u64,
}

/// One input, and what the function did with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The `Debug` text of each argument.
    pub input: Vec<String>,
    /// What came of it.
    pub ending: Ending,
    /// The place in [`Report::branches`] of the one that it is there for.
    pub branch: Option<usize>,
    /// For each argument, an expression if there is one, and its choices.
    #[doc(hidden)]
    pub code: Vec<(Option<String>, Vec<i128>)>,
}

/// How a call ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// With this `Debug` text.
    Returned(String),
    /// With a value, but not the same each time.
    Varied,
    /// With this message and place.
    Panicked(String),
    /// Not within 100 million loop turns and calls.
    Hung,
    /// Not within 8 MB of stack.
    Overflowed,
}

impl Report {
    fn proper(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().filter(|branch| !branch.is_condition)
    }

    /// How many branches there are, without conditions.
    pub fn total(&self) -> usize {
        self.proper().count()
    }

    /// How many of those were reached.
    pub fn covered(&self) -> usize {
        self.proper().filter_map(|branch| branch.reached_at).count()
    }

    /// The execution that reached the last of those.
    pub fn last_gain(&self) -> u64 {
        self.proper()
            .filter_map(|branch| branch.reached_at)
            .max()
            .unwrap_or(0)
    }
}
