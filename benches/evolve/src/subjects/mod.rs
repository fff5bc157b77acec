//! The functions to cover. To add one, write a file with a `pub fn subject` and list it here.
//!
//! Every branch must be feasible, and nothing may panic. The search was tuned on the `tuned` group;
//! the `unseen` group is for subjects written afterwards. `cargo fmt` does not follow this macro,
//! so run `rustfmt` on the file.

#[macro_use]
mod triangle;

subjects! {
    tuned triangle_u8,
    tuned triangle_i32,
    tuned right_u8,
    tuned right_i32,
    tuned dates,
    tuned segments,
    tuned remainders,
    tuned duration,
    tuned readings,
    unseen quadratic,
    unseen inverse,
    unseen cidr,
    unseen websocket,
    unseen poker,
}
