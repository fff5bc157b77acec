//! Shows a value if its type is `Debug`, without demanding that it be.
//!
//! `Show` has two impls, told apart by a marker for which the macro passes a bare `0`. If only
//! the `u8` impl applies, rustc infers that one. If both do, the literal defaults to `i32`. Since
//! defaults come last, this also works for a type that later lines are yet to settle.

use std::any::type_name;
use std::fmt::{self, Debug, Write};

use runit_gen::stack_position;

use crate::panics;

/// How much stack a `Debug` impl may use. A cyclic value would otherwise use it all.
const DEPTH_LIMIT: usize = 256 << 10;

pub trait Show<Marker> {
    fn debug<'a>(this: &'a &Self) -> Option<&'a dyn Debug>;
}

impl<T: Debug + ?Sized> Show<i32> for T {
    fn debug<'a>(this: &'a &T) -> Option<&'a dyn Debug> {
        Some(this)
    }
}

impl<T: ?Sized> Show<u8> for T {
    fn debug<'a>(_: &'a &T) -> Option<&'a dyn Debug> {
        None
    }
}

/// A value that can be written out later, if at all.
pub trait Shown {
    fn debug(&self) -> Option<&dyn Debug>;
    fn type_name(&self) -> &'static str;
}

pub struct Marked<'a, T: ?Sized, M>(&'a T, M);

impl<T: Show<M> + ?Sized, M> Shown for Marked<'_, T, M> {
    fn debug(&self) -> Option<&dyn Debug> {
        T::debug(&self.0)
    }

    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }
}

/// Prepares to show `value`.
pub fn shown<T: Show<M> + ?Sized, M>(value: &T, marker: M) -> Marked<'_, T, M> {
    Marked(value, marker)
}

pub fn text(value: &dyn Shown, limit: usize) -> Option<String> {
    value.debug().map(|value| debug_text(value, limit))
}

pub fn text_or_hint(value: &dyn Shown, limit: usize) -> String {
    text(value, limit).unwrap_or_else(|| format!("(not shown: {} is not Debug)", value.type_name()))
}

/// At most about `limit` bytes of `value`, whatever its `Debug` impl does.
pub fn debug_text(value: &dyn Debug, limit: usize) -> String {
    let mut writer = Bounded {
        text: String::new(),
        limit,
        base: stack_position(),
    };
    match panics::catch(|| write!(writer, "{value:?}")) {
        Ok(Ok(())) => writer.text,
        Ok(Err(fmt::Error)) => writer.text + "...",
        Err(_) => writer.text + "(Debug panicked)",
    }
}

struct Bounded {
    text: String,
    limit: usize,
    base: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let room = self.limit.saturating_sub(self.text.len());
        if piece.len() > room {
            self.text.extend(piece.chars().take(room));
            return Err(fmt::Error);
        }
        self.text.push_str(piece);
        if self.base.abs_diff(stack_position()) > DEPTH_LIMIT {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }
}
