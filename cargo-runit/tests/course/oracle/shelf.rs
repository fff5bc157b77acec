//! The oracle's solution: a small library with one of each thing that is hard to merge.

use std::fmt;

const CAPACITY: usize = 3;

#[derive(Default)]
pub struct Shelf {
    items: Vec<u32>,
}

fn clamp(item: u32) -> u32 { item.min(100) }

pub const fn double(n: u32) -> u32 { n * 2 }

pub fn triangle(n: u64) -> u64 { n * (n + 1) / 2 }

pub fn halvings(n: u32) -> u32 { n.checked_ilog2().unwrap_or(0) }

impl Shelf {
    pub fn push(&mut self, item: u32) -> bool {
        let fits = self.len() < CAPACITY;
        if fits {
            self.items.push(clamp(item));
        }
        fits
    }

    pub fn len(&self) -> usize { self.items.len() }

    pub fn top(&mut self) -> Option<&mut u32> { self.items.last_mut() }

    pub fn iter(&self) -> impl Iterator<Item = u32> { self.items.iter().copied() }

    pub fn any(&self) -> Option<u32> { self.iter().next() }
}

impl fmt::Display for Shelf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "{} items", self.len()) }
}
