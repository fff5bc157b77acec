//! Loads implementations of one module and merges them into few builds.
//!
//! `module` reads a file into entries, `overlay` completes a file that holds only what differs,
//! `group` finds the implementations that can share a build, and `emit` writes that build,
//! with a `switch` in each function that differs. Generated mutants use `switch` directly.

mod emit;
mod entry;
mod group;
mod module;
mod overlay;
mod steps;
mod switch;
mod tokens;

pub use group::Group;
pub use module::Module;
pub use switch::{Arms, Merged, is_opaque, switch};
pub use tokens::may_keep_state;
