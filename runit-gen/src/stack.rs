//! What both a test and a search need to know of code that recurses or panics.

use std::any::Any;
use std::ptr;

/// An address in the caller's part of the stack.
#[inline(never)]
pub fn stack_position() -> usize {
    let local = 0_u8;
    ptr::from_ref(std::hint::black_box(&local)).addr()
}

/// A panic's message, if it is text.
pub fn panic_text(payload: &dyn Any) -> Option<&str> {
    let owned = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(owned)
}
