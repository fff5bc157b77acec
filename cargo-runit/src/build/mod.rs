//! Turns source into programs: an assignment's own code once, and each submission's with one
//! direct call of rustc a group.

mod dependencies;
pub mod export;
mod host;
mod items;
mod library;
mod recipe;
mod remark;
mod rustc;
mod salvage;
mod screen;
mod student;
mod survey;

pub use host::{Hosts, Implementation, STAFF_CRATE, STAFF_FILE};
pub use library::Library;
pub use remark::Remark;
pub use rustc::{Toolchain, has_code, inputs, outwards};
pub use screen::{SOURCE_LIMIT, Screened, Source, screen};
pub use student::{Compiled, Compiler, Program};
