//! The thirteen properties of jlink/shrinking-challenge, written from their descriptions.
//! Each draws its input and returns it as text if the property fails on it.

use std::collections::BTreeSet;

use runit::{Generate, Source, assume};

pub struct Challenge {
    pub name: &'static str,
    pub failure: fn(&mut Source) -> Option<String>,
    pub minimum: &'static str,
}

const fn challenge(
    name: &'static str,
    failure: fn(&mut Source) -> Option<String>,
    minimum: &'static str,
) -> Challenge {
    Challenge {
        name,
        failure,
        minimum,
    }
}

pub const CHALLENGES: [Challenge; 13] = [
    challenge("reverse", reverse, "[0, 1]"),
    challenge("distinct", distinct, "[0, 1, -1]"),
    challenge("large union", large_union, "[[0, 1, -1, 2, -2]]"),
    challenge(
        "nested lists",
        nested_lists,
        "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]",
    ),
    challenge("length list", length_list, "[900]"),
    challenge("bound5", bound5, "[[], [], [], [-1], [-32768]]"),
    challenge("deletion", deletion, "([0, 0], 0)"),
    challenge("coupling", coupling, "[1, 0]"),
    challenge(
        "difference is not zero",
        |source| difference(source, 0..=0),
        "(10, 10)",
    ),
    challenge(
        "difference is not small",
        |source| difference(source, 1..=4),
        "(10, 6)",
    ),
    challenge(
        "difference is not one",
        |source| difference(source, 1..=1),
        "(10, 9)",
    ),
    challenge("calculator", calculator, "Div(Int(0), Add(Int(0), Int(0)))"),
    challenge("binheap", binheap, "[0, 0, 0, 1]"),
];

pub fn text_if(fails: bool, input: impl std::fmt::Debug) -> Option<String> {
    fails.then(|| format!("{input:?}"))
}

fn reverse(source: &mut Source) -> Option<String> {
    let list: Vec<i32> = source.any();
    text_if(!list.iter().eq(list.iter().rev()), &list)
}

fn distinct(source: &mut Source) -> Option<String> {
    let list: Vec<i32> = source.any();
    text_if(BTreeSet::from_iter(&list).len() >= 3, &list)
}

fn large_union(source: &mut Source) -> Option<String> {
    let lists: Vec<Vec<i32>> = source.any();
    text_if(BTreeSet::from_iter(lists.concat()).len() > 4, &lists)
}

fn nested_lists(source: &mut Source) -> Option<String> {
    let lists: Vec<Vec<i32>> = source.any();
    text_if(lists.concat().len() > 10, &lists)
}

fn length_list(source: &mut Source) -> Option<String> {
    let length = source.range(1..=100);
    let list = source.vec(length..=length, |source| source.range(0..=1000));
    text_if(list.iter().any(|&number| number >= 900), &list)
}

fn bound5(source: &mut Source) -> Option<String> {
    let sum = |list: &[i16]| {
        list.iter()
            .fold(0_i16, |sum, &number| sum.wrapping_add(number))
    };
    let lists: [Vec<i16>; 5] =
        std::array::from_fn(|_| source.such_that(Source::any, |list: &Vec<i16>| sum(list) < 256));
    text_if(sum(&lists.concat()) >= 5 * 256, &lists)
}

fn deletion(source: &mut Source) -> Option<String> {
    let list: Vec<i32> = source.vec(1.., Source::any);
    let chosen = source.choose(&list);
    text_if(
        list.iter().filter(|&&number| number == chosen).count() > 1,
        (&list, chosen),
    )
}

fn coupling(source: &mut Source) -> Option<String> {
    let list: Vec<usize> = source.vec(.., |source| source.range(0..=10));
    assume(list.iter().all(|&at| at < list.len()));
    text_if(
        list.iter()
            .enumerate()
            .any(|(own, &at)| at != own && list[at] == own),
        &list,
    )
}

fn difference(source: &mut Source, forbidden: std::ops::RangeInclusive<u32>) -> Option<String> {
    let (first, second): (i32, i32) = (source.range(1..), source.range(1..));
    text_if(
        first >= 10 && forbidden.contains(&first.abs_diff(second)),
        (first, second),
    )
}

#[derive(Debug, Generate)]
enum Expr {
    Int(i32),
    Add(Box<Expr>, Box<Expr>),
    Div(Box<Expr>, Box<Expr>),
}

impl Expr {
    fn divides_by_a_literal_zero(&self) -> bool {
        match self {
            Expr::Int(_) => false,
            Expr::Div(_, right) if matches!(**right, Expr::Int(0)) => true,
            Expr::Add(left, right) | Expr::Div(left, right) => {
                left.divides_by_a_literal_zero() || right.divides_by_a_literal_zero()
            }
        }
    }

    fn value(&self) -> Option<i64> {
        match self {
            Expr::Int(number) => Some((*number).into()),
            Expr::Add(left, right) => Some(left.value()? + right.value()?),
            Expr::Div(left, right) => left.value()?.checked_div(right.value()?),
        }
    }
}

fn calculator(source: &mut Source) -> Option<String> {
    let expr: Expr = source.any();
    assume(!expr.divides_by_a_literal_zero());
    text_if(expr.value().is_none(), &expr)
}

#[derive(Clone, Debug)]
struct Node(i32, Heap, Heap);
type Heap = Option<Box<Node>>;

fn heap(source: &mut Source, least: i32, size: u32) -> Heap {
    source.such_that(
        |source| {
            (size > 0 && source.range(0..4) > 0).then(|| {
                let top = source.range(least..);
                Box::new(Node(
                    top,
                    heap(source, top, size / 2),
                    heap(source, top, size / 2),
                ))
            })
        },
        |_| true,
    )
}

fn merge(first: Heap, second: Heap) -> Heap {
    match (first, second) {
        (None, heap) | (heap, None) => heap,
        (Some(first), Some(second)) => {
            let (low, high) = if first.0 <= second.0 {
                (first, second)
            } else {
                (second, first)
            };
            Some(Box::new(Node(low.0, merge(low.2, Some(high)), low.1)))
        }
    }
}

fn unordered(heap: &Heap) -> Vec<i32> {
    heap.iter()
        .flat_map(|node| [vec![node.0], unordered(&node.2), unordered(&node.1)].concat())
        .collect()
}

/// Several heaps of four nodes fail, so the minimum is given by its values.
fn binheap(source: &mut Source) -> Option<String> {
    let heap = heap(source, 0, 20);
    let mut sorted = unordered(&heap);
    sorted.sort_unstable();
    let wrongly = heap.map_or(Vec::new(), |node| {
        [vec![node.0], unordered(&merge(node.1, node.2))].concat()
    });
    text_if(wrongly != sorted, &sorted)
}
