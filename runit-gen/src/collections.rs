//! Lists of draws, and the collections made from them.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};
use std::ops::{Bound, RangeBounds};

use crate::tape::{ITEM, Kind, LIST};
use crate::{Generate, Ranged, Source, code};

/// The longest list that can be asked for.
const LENGTH_LIMIT: usize = 1 << 28;

/// The least and the greatest length allowed, and one drawn between them.
pub(crate) struct Lengths {
    pub least: usize,
    pub most: usize,
    pub drawn: usize,
}

impl Source {
    /// A list with a length in a range, such as `1..=100`, each item drawn by `item`.
    ///
    /// # Panics
    ///
    /// If the range is empty, or goes past 2^28, as a negative size cast to `usize` does.
    #[inline]
    #[track_caller]
    pub fn vec<T: Debug>(
        &mut self,
        lengths: impl RangeBounds<usize> + Debug,
        mut item: impl FnMut(&mut Source) -> T,
    ) -> Vec<T> {
        let lengths = self.lengths(lengths);
        self.draw(None, |source| {
            let mut items = Vec::with_capacity(lengths.drawn);
            source.list(lengths, |source| items.push(item(source)));
            items
        })
    }

    /// Calls `step` a number of times in a range. A failure shrinks by leaving whole steps out, and
    /// shows what each remaining step drew. A step may use what earlier ones did.
    ///
    /// # Panics
    ///
    /// As [`vec`](Self::vec) does.
    #[track_caller]
    pub fn repeat(
        &mut self,
        times: impl RangeBounds<usize> + Debug,
        step: impl FnMut(&mut Source),
    ) {
        let lengths = self.lengths(times);
        self.list(lengths, step);
    }

    #[inline]
    #[track_caller]
    fn lengths(&mut self, range: impl RangeBounds<usize> + Debug) -> Lengths {
        let Some((least, most)) = usize::ends(range.start_bound(), range.end_bound()) else {
            panic!("cannot draw a length from {range:?}, which is empty");
        };
        let is_open = range.end_bound() == Bound::Unbounded;
        assert!(
            if is_open { least } else { most } <= LENGTH_LIMIT,
            "cannot draw a length from {range:?}, which is too large or was negative"
        );
        // Lists inside lists are shorter, so that the whole stays small.
        let usual = (self.size as usize >> (2 * self.depth.min(4)))
            .max(3 + 2 * usize::from(self.depth < 3));
        let extra = if is_open {
            usual * usize::from(!self.is_tired())
        } else {
            most - least
        };
        let drawn = match self.random.up_to(15) {
            0 => 0,
            1 => extra,
            _ => self.random.up_to(extra as u64) as usize,
        };
        let is_scripted = self.tape.as_ref().is_some_and(|tape| tape.script.is_some());
        Lengths {
            least,
            most,
            drawn: if is_scripted { 0 } else { least + drawn },
        }
    }

    /// On a tape, each item is announced by a choice of its own, so that it can be cut out whole.
    #[inline]
    pub(crate) fn list(
        &mut self,
        Lengths { least, most, drawn }: Lengths,
        mut item: impl FnMut(&mut Source),
    ) {
        self.nest(|source| {
            let mut length = 0;
            if source.tape.is_none() {
                while length < drawn {
                    item(source);
                    length += 1;
                }
                return;
            }
            source.begin(LIST);
            loop {
                source.begin(ITEM);
                if source.choice(
                    Kind::More,
                    (length < least).into(),
                    (length < most).into(),
                    |_| (length < drawn).into(),
                ) == 0
                {
                    break;
                }
                item(source);
                source.end();
                length += 1;
            }
            source.tape.iter_mut().for_each(|tape| tape.forget_span());
            source.end();
        });
    }
}

impl<T: Generate> Generate for Vec<T> {
    fn generate(source: &mut Source) -> Self {
        source.vec(.., Source::any)
    }

    fn code(&self) -> Option<String> {
        code::around("vec![", self.iter().map(T::code), "]")
    }
}

macro_rules! collected {
    ($([$($parameters:tt)*] $ty:ty, of $item:ty, as $code:path;)*) => {$(
        impl<$($parameters)*> Generate for $ty {
            fn generate(source: &mut Source) -> Self {
                Vec::<$item>::generate(source).into_iter().collect()
            }

            fn code(&self) -> Option<String> {
                $code(self)
            }
        }
    )*};
}

collected! {
    [] String, of char, as code::string;
    [T: Generate] Box<[T]>, of T, as code::items;
    [T: Generate] VecDeque<T>, of T, as code::items;
    [T: Generate] LinkedList<T>, of T, as code::items;
    [T: Generate + Ord] BinaryHeap<T>, of T, as code::items;
    [T: Generate + Ord] BTreeSet<T>, of T, as code::items;
    [K: Generate + Ord, V: Generate] BTreeMap<K, V>, of (K, V), as code::entries;
    [T: Generate + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, of T, as code::items;
    [K: Generate + Eq + Hash, V: Generate, S: BuildHasher + Default] HashMap<K, V, S>, of (K, V), as code::entries;
}
