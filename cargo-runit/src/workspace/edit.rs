//! Changes to a file's text that keep the rest as it is, line numbers included.

use std::ops::Range;

/// Each may have an owner, to be blamed for a compile error in it.
pub struct Edits<T>(Vec<(Range<usize>, String, Option<T>)>);

impl<T> Default for Edits<T> {
    fn default() -> Self {
        Edits(Vec::new())
    }
}

impl<T> Edits<T> {
    /// Insertions at one place stay in the order in which they are made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>, owner: Option<T>) {
        self.0.push((at..at, text.into(), owner));
    }

    pub fn remove(&mut self, bytes: Range<usize>) {
        self.0.push((bytes, String::new(), None));
    }

    /// The new text, and where each owner's part of it is.
    pub fn apply(mut self, old: &str) -> (String, Vec<(Range<usize>, T)>) {
        self.0.sort_by_key(|(bytes, ..)| bytes.start);
        let (mut new, mut owners, mut copied) = (String::new(), Vec::new(), 0);
        for (bytes, text, owner) in self.0 {
            new += &old[copied.min(bytes.start)..bytes.start];
            owners.extend(owner.map(|owner| (new.len()..new.len() + text.len(), owner)));
            new += &text;
            copied = copied.max(bytes.end);
        }
        (new + &old[copied..], owners)
    }
}
