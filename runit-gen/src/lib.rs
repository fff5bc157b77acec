//! Generated inputs. Use them through the `runit` crate.
//!
//! Every value is drawn from a [`Source`] as a sequence of choices. Random testing fills the
//! sequence from a seed. Shrinking edits it and draws again, so a shrunk value is always one that
//! the generator could have made.

mod code;
mod collections;
#[cfg(feature = "evolve")]
pub mod evolve;
mod generate;
pub mod graphs;
mod random;
mod range;
mod shrink;
mod source;
mod stack;
mod tape;

pub use generate::Generate;
pub use range::Ranged;
pub use shrink::shrink;
pub use source::{Discard, Log, Source, assume};
#[doc(hidden)]
pub use stack::{panic_text, stack_position};
