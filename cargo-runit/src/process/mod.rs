//! Starts, limits, confines and reaps a child.

#[cfg(target_os = "linux")]
mod filters;
#[cfg(target_os = "linux")]
mod linux;
mod sandbox;
mod spool;
mod unix;
mod watch;

pub use sandbox::{Role, Sandbox};
pub use spool::Spool;
pub use unix::{Child, Limits, Usage, inherit, limit, set_mode};
pub use watch::{Allowance, Ending, Interrupted, Overran, output, output_within, stop_on_ctrl_c};
