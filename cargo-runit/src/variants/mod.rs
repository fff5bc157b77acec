//! Loads implementations of one module and merges them into few builds.
//!
//! `module` reads a file into entries, `overlay` completes a file that holds only what differs,
//! `group` finds the implementations that can share a build, and `emit` writes that build.

mod emit;
mod group;
mod module;
mod overlay;
mod tokens;

pub use emit::Merged;
pub use group::Group;
pub use module::Module;
pub use tokens::may_keep_state;
