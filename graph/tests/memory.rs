//! Checks that `Graph` gives memory back, by counting the bytes that this thread holds.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use graph::Graph;

thread_local! {
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: each call goes unchanged to the system's allocator, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        // SAFETY: the caller makes the promises that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        // SAFETY: `alloc` took `pointer` from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn churn_does_not_grow_the_graph() {
    let before = BYTES_HELD.get();
    let mut graph = Graph::new();
    for v in 1..200_000_u32 {
        graph.add_edge(0, v);
        if v > 100 {
            graph.remove_node(&(v - 100)).unwrap();
        }
    }
    let held = BYTES_HELD.get() - before;
    assert!(held < 50_000, "101 nodes hold {held} bytes");
}

#[test]
fn a_former_hub_gives_its_room_back() {
    let mut graph = Graph::new();
    for leaf in 1..=100_000 {
        graph.add_edge(0, leaf);
    }
    let as_a_hub = BYTES_HELD.get();
    for leaf in 2..=100_000 {
        graph.remove_edge(&0, &leaf).unwrap();
    }
    let freed = as_a_hub - BYTES_HELD.get();
    assert!(freed >= 100_000 * 4, "only {freed} bytes were freed");
}
