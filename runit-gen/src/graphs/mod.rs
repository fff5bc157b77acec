//! Directed graphs that are known to have a cycle, or to have none, from the way they were built.
//!
//! *Blue* arcs never form a cycle among themselves. A *red* arc is one that would close a cycle of
//! blue arcs, and every loop is red. So a graph has a cycle exactly if it was given a red arc, and
//! no detector has to be trusted for the answer.
//!
//! Take a [`KnownGraph`] as a test's parameter, or ask [`Graphs`] for a size, an answer or a
//! [`Shape`].

mod bits;
mod certificate;
mod dot;
mod known;
mod reach;
mod red_blue;
mod request;
mod shapes;
#[cfg(test)]
mod tests;

pub use certificate::Certificate;
pub use known::KnownGraph;
pub use request::Graphs;
pub use shapes::Shape;

use crate::Source;
use crate::tape::Kind;

/// An arc, as its tail and its head.
type Pair = (usize, usize);

/// Records `value`, which the caller chose at random. While shrinking, another number in
/// `least..=most` may come back.
fn record(source: &mut Source, least: usize, most: usize, value: usize) -> usize {
    source.choice(Kind::Number, least as i128, most as i128, |_| value as i128) as usize
}

/// Evenly from `least..=most`, unrecorded.
fn roll(source: &mut Source, least: usize, most: usize) -> usize {
    least + source.random.below(most - least + 1)
}

/// Evenly from `least..=most`. It shrinks towards `least`.
fn even(source: &mut Source, least: usize, most: usize) -> usize {
    let value = roll(source, least, most);
    record(source, least, most, value)
}

/// Shuffles evenly. Draws of zero leave every item in its place.
fn shuffle<T>(source: &mut Source, items: &mut [T]) {
    for at in 1..items.len() {
        items.swap(at, at - even(source, 0, at));
    }
}
