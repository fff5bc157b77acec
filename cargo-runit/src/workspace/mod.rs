//! A user's Cargo workspace: its functions, and a copy of it that can be changed and built.

mod cargo;
mod edit;
mod manifest;
mod mirror;
mod sources;

pub use cargo::{Build, KEEP_LINTS, members, wrap_rustc};
pub use edit::Edits;
pub use manifest::Manifest;
pub use mirror::Mirror;
pub use sources::{Function, Sources};
