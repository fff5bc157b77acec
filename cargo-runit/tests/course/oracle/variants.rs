//! The oracle's variants, each as the grader is given it and as a whole file made by plain text.

use crate::support::replaced;

pub const SOLUTION: &str = include_str!("shelf.rs");

pub struct Variant {
    /// From the assignment's folder, without `.rs`.
    pub path: &'static str,
    pub given: String,
    pub whole: String,
}

/// Only `item`, in place of the solution's line that starts the same, and new private `helpers`.
fn partial(path: &'static str, owner: &str, item: &str, helpers: &str) -> Variant {
    let start = item.split(['(', ':']).next().unwrap();
    let mut lines = SOLUTION.lines().map(str::trim);
    let old = lines.find(|line| line.starts_with(start)).unwrap();
    let given = match owner {
        "" => format!("{item}\n{helpers}"),
        _ => format!("impl {owner} {{ {item} }}\n{helpers}"),
    };
    let whole = replaced(SOLUTION, old, item) + helpers;
    Variant { path, given, whole }
}

fn whole(path: &'static str, edits: &[(&str, &str)]) -> Variant {
    let edit = |text: String, &(old, new): &(&str, &str)| replaced(&text, old, new);
    let whole = edits.iter().fold(SOLUTION.to_owned(), edit);
    Variant {
        path,
        given: whole.clone(),
        whole,
    }
}

/// Right, but in `turns` steps where the solution takes one.
pub fn slow(path: &'static str, turns: &str) -> Variant {
    let item = format!(
        "pub fn triangle(n: u64) -> u64 {{
            let mut sum = 0;
            for turn in 0..={turns} {{ if turn <= n {{ sum += turn; }} }}
            sum
        }}"
    );
    partial(path, "", &item, "")
}

pub fn all() -> Vec<Variant> {
    vec![
        partial(
            "correct/any_is_the_last",
            "Shelf",
            "pub fn any(&self) -> Option<u32> { self.iter().last() }",
            "",
        ),
        partial(
            "buggy/function",
            "",
            "fn clamp(item: u32) -> u32 { item }",
            "",
        ),
        whole("buggy/same_layout", &[("< CAPACITY", "<= CAPACITY")]),
        whole(
            "buggy/other_layout",
            &[
                ("items: Vec<u32>", "items: std::collections::VecDeque<u32>"),
                ("items.push(", "items.push_front("),
                ("last_mut", "front_mut"),
            ],
        ),
        partial("buggy/constant", "", "const CAPACITY: usize = 2;", ""),
        partial(
            "buggy/helper_raises",
            "",
            "fn clamp(item: u32) -> u32 { adjust(item).min(100) }",
            "fn adjust(item: u32) -> u32 { item.max(1) }",
        ),
        partial(
            "buggy/helper_wraps",
            "",
            "fn clamp(item: u32) -> u32 { adjust(item).min(100) }",
            "fn adjust(item: u32) -> u32 { item % 256 }",
        ),
        partial(
            "buggy/helper_of_another_type",
            "",
            "fn clamp(item: u32) -> u32 { if adjust(&item) { 0 } else { item.min(100) } }",
            "fn adjust(item: &u32) -> bool { *item > 500 }",
        ),
        partial(
            "buggy/trait_method",
            "fmt::Display for Shelf",
            "fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str(\"items\") }",
            "",
        ),
        partial(
            "buggy/const_fn",
            "",
            "pub const fn double(n: u32) -> u32 { n * n }",
            "",
        ),
        partial(
            "buggy/impl_trait",
            "Shelf",
            "pub fn iter(&self) -> impl Iterator<Item = u32> { self.items.iter().rev().copied() }",
            "",
        ),
        partial(
            "buggy/returned_borrow",
            "Shelf",
            "pub fn top(&mut self) -> Option<&mut u32> { self.items.first_mut() }",
            "",
        ),
        // Only a second call in one process shows it, which `Weak` never makes.
        partial(
            "buggy/static",
            "",
            "pub fn triangle(n: u64) -> u64 { n * (n + 1) / 2 + CALLS.fetch_add(1, Relaxed) }",
            "use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
             static CALLS: AtomicU64 = AtomicU64::new(0);",
        ),
        partial(
            "buggy/endless",
            "",
            "pub fn halvings(mut n: u32) -> u32 {
                let mut count = 0_u32;
                while n != 1 { (n, count) = (n / 2, count.wrapping_add(1)); }
                count
            }",
            "",
        ),
        slow("buggy/slow", "n"),
    ]
}
