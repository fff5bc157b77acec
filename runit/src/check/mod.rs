//! What a check expands to: each part of its condition yields a `Finding`, and `check` records it.

mod contrast;
mod operand;
mod show;

use std::fmt::Display;
use std::panic::Location;

pub use operand::{hold, view};
pub(crate) use show::debug_text;
pub use show::shown;
use show::{Show, Shown};

use crate::outcome::Entry;
use crate::{journal, panics};

/// How much of a value is searched for its first difference.
const SEARCH_LIMIT: usize = 16 << 20;
/// The same for the left of an `||`, which is often false in a check that passes.
const GLANCE_LIMIT: usize = 512;

/// `None` if a condition had the value that its check needs, or else the lines that say why not.
pub struct Finding(Option<Vec<String>>);

impl Finding {
    /// Whether the condition had the value that its check needs.
    pub fn held(&self) -> bool {
        self.0.is_none()
    }

    /// The finding of `self && next` or `self || next`, where `next` had to be evaluated.
    pub fn then(self, next: Finding) -> Finding {
        Finding(
            next.0
                .map(|lines| [self.0.unwrap_or_default(), lines].concat()),
        )
    }
}

/// A part of a condition: its text (empty for the whole), the value that helps the check to
/// pass, and whether the check fails without that.
type Role = (&'static str, bool, bool);

/// Counts a finding for or against the running test.
#[track_caller]
pub fn check<S: ?Sized>(finding: Finding, suite: &S) {
    let site = Location::caller();
    let failure = finding.0.as_deref();
    if journal::with_own(|journal| journal.count(site, failure)).is_none() {
        let owners = journal::owners(suite);
        owners
            .iter()
            .for_each(|journal| journal.count(site, failure));
        assert!(
            finding.held() || !owners.is_empty(),
            "a check failed, and no runit test is running to record it"
        );
    }
}

/// A condition with nothing to show.
pub fn plain(condition: bool) -> Finding {
    Finding(if condition { None } else { Some(Vec::new()) })
}

/// A finding, with the user's message above its values.
pub fn explained(finding: Finding, message: &dyn Display) -> Finding {
    Finding(finding.0.map(|lines| {
        let text = debug_text(&format_args!("{message}"), panics::MESSAGE_LIMIT);
        text.lines().map(str::to_owned).chain(lines).collect()
    }))
}

/// Holds if `action` panics.
pub fn panics<R>(action: impl FnOnce() -> R) -> Finding {
    panics_with("", action)
}

/// Holds if `action` panics, with this in its message.
pub fn panics_with<R>(expected: &str, action: impl FnOnce() -> R) -> Finding {
    let caught = match panics::catch(action) {
        Ok(_) => return Finding(Some(vec!["nothing panicked".to_owned()])),
        Err(caught) if caught.is_discard() || caught.skip().is_some() => caught.resume(),
        Err(caught) => caught,
    };
    journal::with_own(|journal| journal.write(Entry::Caught));
    Finding((!caught.says(expected)).then(|| {
        let message = caught.describe(false).message;
        vec![
            format!("it panicked with: {message:?}"),
            format!("which lacks:      {expected:?}"),
        ]
    }))
}

/// A condition, and values that it depends on.
#[track_caller]
pub fn answered(answer: bool, values: &[(&str, &dyn Shown)], role: Role) -> Finding {
    judge(answer, role, &|_| {
        let line = |(name, value): &(&str, &dyn Shown)| {
            Some(contrast::named(name, &show::text(*value, GLANCE_LIMIT)?))
        };
        values.iter().filter_map(line).collect()
    })
}

/// A comparison that has been made, and its operands.
#[track_caller]
pub fn compared<A, B, M, N>(answer: bool, left: &A, right: &B, role: Role, m: M, n: N) -> Finding
where
    A: Show<M> + ?Sized,
    B: Show<N> + ?Sized,
{
    if answer == role.1 {
        return Finding(None);
    }
    contrasted(answer, &shown(left, m), &shown(right, n), role)
}

#[track_caller]
fn contrasted(answer: bool, left: &dyn Shown, right: &dyn Shown, role: Role) -> Finding {
    judge(answer, role, &|limit| {
        contrast::lines(
            &show::text_or_hint(left, limit),
            &show::text_or_hint(right, limit),
        )
    })
}

macro_rules! comparisons {
    ($($name:ident $by_value:ident $bound:ident $operator:tt)*) => {$(
        /// Makes a comparison. Its bound guides inference as the operator's does.
        #[track_caller]
        pub fn $name<A, B, M, N>(left: &A, right: &B, role: Role, m: M, n: N) -> Finding
        where
            A: $bound<B> + Show<M> + ?Sized,
            B: Show<N> + ?Sized,
        {
            compared(*left $operator *right, left, right, role, m, n)
        }

        /// The same with a temporary on the right, which is coerced as the operator's would be.
        #[track_caller]
        pub fn $by_value<A, B, M, N>(left: &A, right: B, role: Role, m: M, n: N) -> Finding
        where
            A: $bound<B> + Show<M> + ?Sized,
            B: Show<N>,
        {
            $name(left, &right, role, m, n)
        }
    )*};
}

comparisons! {
    eq eq_value PartialEq ==
    ne ne_value PartialEq !=
    lt lt_value PartialOrd <
    le le_value PartialOrd <=
    gt gt_value PartialOrd >
    ge ge_value PartialOrd >=
}

#[track_caller]
fn judge(
    answer: bool,
    (text, wanted, decisive): Role,
    explain: &dyn Fn(usize) -> Vec<String>,
) -> Finding {
    if answer == wanted {
        return Finding(None);
    }
    let site = Location::caller();
    if journal::with_own(|journal| journal.would_show(site)) == Some(false) {
        return plain(false);
    }
    let lines = explain(if decisive { SEARCH_LIMIT } else { GLANCE_LIMIT });
    if text.is_empty() {
        return Finding(Some(lines));
    }
    let indented = lines.iter().map(|line| format!("  {line}"));
    Finding(Some(
        [format!("`{text}` is {answer}")]
            .into_iter()
            .chain(indented)
            .collect(),
    ))
}
