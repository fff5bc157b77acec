//! Shrinking reaches the known minimum.

mod challenges;
mod trial;

use std::collections::{BTreeMap, BTreeSet};

use challenges::{CHALLENGES, text_if};
use runit::{Generate, Source};

type Failure = fn(&mut Source) -> Option<String>;

#[derive(Debug, Generate)]
enum Call {
    Pop,
    Push(u8),
    Clear,
}

#[derive(Debug, Generate)]
struct Tree<T> {
    value: T,
    children: Vec<Tree<T>>,
}

impl<T> Tree<T> {
    fn depth(&self) -> usize {
        1 + self.children.iter().map(Tree::depth).max().unwrap_or(0)
    }
}

fn when<T: Generate>(source: &mut Source, fails: fn(&T) -> bool) -> Option<String> {
    let value = source.any();
    text_if(fails(&value), &value)
}

const OTHERS: [(Failure, &str); 17] = [
    (
        |source| when(source, |x: &u64| x % 7 == 3 && *x > 100),
        "101",
    ),
    (|source| when(source, |x: &i64| *x < -1_000_000), "-1000001"),
    (|source| when(source, |x: &u32| x.count_ones() >= 5), "31"),
    (|source| when(source, |x: &f64| *x > 1000.5), "1001.0"),
    (|source| when(source, |x: &f64| x.is_nan()), "NaN"),
    (
        |source| when(source, |x: &u128| *x > u64::MAX.into()),
        "18446744073709551616",
    ),
    (
        |source| when(source, |(a, b): &(u8, u8)| a.checked_add(*b).is_none()),
        "(1, 255)",
    ),
    (
        |source| when(source, |text: &String| text.len() != text.chars().count()),
        "\"\\u{80}\"",
    ),
    (
        |source| when(source, |text: &String| text.contains("ab")),
        "\"ab\"",
    ),
    (
        |source| {
            when(source, |list: &Vec<u32>| {
                list.iter().map(|&x| u64::from(x)).sum::<u64>() > 1000
            })
        },
        "[1001]",
    ),
    (
        |source| when(source, |list: &Vec<u8>| !list.is_sorted()),
        "[1, 0]",
    ),
    (
        |source| {
            when(source, |map: &BTreeMap<u8, bool>| {
                map.values().filter(|&&on| on).count() > 2
            })
        },
        "{0: true, 1: true, 2: true}",
    ),
    (
        |source| when(source, |tree: &Tree<bool>| tree.depth() > 2 && tree.value),
        "Tree { value: true, children: [Tree { value: false, children: [Tree { value: false, children: [] }] }] }",
    ),
    (
        |source| {
            when(source, |calls: &Vec<Call>| {
                calls
                    .windows(3)
                    .any(|some| matches!(some, [Call::Push(9..), Call::Clear, Call::Pop]))
            })
        },
        "[Push(9), Clear, Pop]",
    ),
    (few_large_steps, "[1, 3, 3, 3]"),
    (own_loop, "[(0, 50)]"),
    (triangle, "[(0, 1), (0, 2), (1, 2)]"),
];

fn few_large_steps(source: &mut Source) -> Option<String> {
    let steps = source.vec(.., |source| source.range(1..=3));
    text_if(steps.iter().sum::<u32>() >= 10, &steps)
}

fn own_loop(source: &mut Source) -> Option<String> {
    let count = source.range(0..30);
    let pairs: Vec<(u8, u8)> = (0..count).map(|_| (source.any(), source.any())).collect();
    text_if(pairs.iter().any(|pair| pair.1 >= 50), &pairs)
}

fn triangle(source: &mut Source) -> Option<String> {
    let nodes = source.range(1..12);
    let edges = source.vec(.., |source| {
        (source.range(0..nodes), source.range(0..nodes))
    });
    let joined: BTreeSet<(u8, u8)> = edges
        .iter()
        .flat_map(|&(a, b)| [(a, b), (b, a)])
        .filter(|(a, b)| a != b)
        .collect();
    text_if(
        joined.iter().any(|&(a, b)| {
            (0..nodes).any(|c| joined.contains(&(a, c)) && joined.contains(&(b, c)))
        }),
        &edges,
    )
}

#[test]
fn each_property_shrinks_to_its_minimum() {
    let all = CHALLENGES
        .iter()
        .map(|challenge| (challenge.name, challenge.failure, challenge.minimum));
    for (name, failure, minimum) in
        all.chain(OTHERS.map(|(failure, minimum)| (minimum, failure, minimum)))
    {
        for seed in 0..10 {
            let found = trial::shrunk(seed, failure).map(|(text, _)| text);
            assert_eq!(found.as_deref(), Some(minimum), "{name}, from seed {seed}");
        }
    }
}
