//! The commands for a course: `grade`, `check` and `handout`.

mod assignment;
mod bench;
mod check;
mod class;
mod command;
mod confirm;
mod handout;
mod hunt;
mod implementation;
mod report;
mod results;
mod scoring;
mod settings;
mod submissions;
mod suite;
mod validate;

pub use check::Check;
pub use command::Grade;
pub use handout::Handout;
