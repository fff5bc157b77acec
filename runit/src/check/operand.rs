//! Keeps sight of an operand without borrowing it where the user's own code would not.
//! The markers work as `show.rs` tells.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};

use super::show::{Marked, shown};

/// The left side of a comparison: a copy if it is `Copy`, which leaves the right side free to
/// change the original, and otherwise a reference.
pub fn hold<'a, T: Hold<'a, M> + ?Sized, M>(value: &'a T, _: M) -> Held<T, T::Kept> {
    Held(value.keep(), PhantomData)
}

pub struct Held<T: ?Sized, K>(K, PhantomData<T>);

impl<T: ?Sized, K: Borrow<T>> Held<T, K> {
    pub fn get(&self) -> &T {
        self.0.borrow()
    }
}

pub trait Hold<'a, Marker> {
    type Kept;
    fn keep(&'a self) -> Self::Kept;
}

impl<T: Copy> Hold<'_, i32> for T {
    type Kept = T;
    fn keep(&self) -> T {
        *self
    }
}

impl<'a, T: ?Sized + 'a> Hold<'a, u8> for T {
    type Kept = &'a T;
    fn keep(&'a self) -> &'a T {
        self
    }
}

/// The receiver of a question such as `is_ok()`: a reference if the type is a standard one, and
/// otherwise nothing, since a user's method of that name may move or change it.
pub fn view<'a, T: View<'a, M> + ?Sized, M>(value: &'a T, _: M) -> T::Seen {
    value.see()
}

pub trait View<'a, Marker> {
    type Seen;
    fn see(&'a self) -> Self::Seen;
}

impl<'a, T: Standard + Debug + ?Sized + 'a> View<'a, i32> for T {
    type Seen = Marked<'a, T, i32>;
    fn see(&'a self) -> Self::Seen {
        shown(self, 0)
    }
}

impl<T: ?Sized> View<'_, u8> for T {
    type Seen = Marked<'static, (), u8>;
    fn see(&self) -> Self::Seen {
        shown(&(), 0)
    }
}

pub trait Standard {}

macro_rules! standard {
    ($($ty:ty $(where $($parameter:ident)*)?,)*) => {
        $(impl$(<$($parameter),*>)? Standard for $ty {})*
    };
}

standard! {
    f32, f64, str, String, [T] where T, Vec<T> where T, VecDeque<T> where T, LinkedList<T> where T,
    BinaryHeap<T> where T, Option<T> where T, Result<T, E> where T E, Range<T> where T,
    RangeInclusive<T> where T, BTreeSet<T> where T, BTreeMap<K, V> where K V,
    HashSet<T, S> where T S, HashMap<K, V, S> where K V S,
}

impl<T, const N: usize> Standard for [T; N] {}
impl<T: ?Sized> Standard for &T {}
impl<T: Standard + ?Sized> Standard for &mut T {}
impl<T: Standard + ?Sized> Standard for Box<T> {}
