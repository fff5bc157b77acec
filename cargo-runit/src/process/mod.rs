//! Starts, limits, confines and reaps a child.

#[cfg(target_os = "linux")]
mod filters;
#[cfg(target_os = "linux")]
mod linux;
mod sandbox;
mod unix;

pub use sandbox::{Limits, Role, Sandbox};
pub use unix::{Child, set_mode};
