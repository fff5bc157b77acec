//! The commands that run a course, tested through the real binary.
#![cfg(unix)]

mod autograders;
#[cfg(target_os = "linux")]
mod bundle;
mod cache;
mod check;
#[cfg(target_os = "linux")]
mod confinement;
mod examples;
mod exports;
mod fairness;
mod feedback;
mod gradebooks;
mod handout;
mod limits;
#[cfg(target_os = "linux")]
mod machines;
mod oracle;
mod random;
mod scoring;
mod settings;
mod shards;
mod slips;
mod submissions;
mod support;
mod tricks;
