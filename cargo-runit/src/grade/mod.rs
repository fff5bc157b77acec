//! The commands for a course: `check`, `handout`, `grade`, `merge` and `bundle`.

mod bench;
mod bundle;
mod check;
mod class;
mod command;
mod confirm;
mod findings;
mod handout;
mod hunt;
mod implementation;
mod merge;
mod programs;
mod report;
mod results;
mod scoring;
mod wording;

mod submissions;
mod suite;
mod validate;

pub use bundle::Bundle;
pub use check::Check;
pub use command::Grade;
pub use handout::Handout;
pub use merge::Merge;
