//! The oracle's suites. The staff have `Sound`; one student has `Weak`, and one has all three.

use runit::TestSuite;
use shelf::*;

fn shelf(items: &[u32]) -> Shelf {
    let mut shelf = Shelf::default();
    items.iter().for_each(|&item| drop(shelf.push(item)));
    shelf
}

// ---
#[derive(Default)]
struct Sound;
impl TestSuite for Sound {}

#[runit::suite]
impl Sound {
    fn test_capacity(&self) { self.assert_true(shelf(&[1, 2, 3, 4]).len() == 3); }
    fn test_large_item(&self) { self.assert_true(shelf(&[300]).any() == Some(100)); }
    fn test_small_item(&self) { self.assert_true(shelf(&[0]).any() == Some(0)); }
    fn test_order(&self) { self.assert_true(shelf(&[1, 2]).iter().eq([1, 2])); }
    fn test_display(&self) { self.assert_true(shelf(&[1, 2]).to_string() == "2 items"); }
    fn test_double(&self) { self.assert_true(const { double(3) } == 6); }
    fn test_triangle(&self) { self.assert_true(triangle(10_000) == 50_005_000); }
    fn test_no_halvings(&self) { self.assert_true(halvings(0) == 0); }
    fn test_triangle_twice(&self) { self.assert_true(triangle(3) == triangle(3)); }
    fn test_top(&self) {
        let mut shelf = shelf(&[1, 2]);
        *shelf.top().unwrap() = 7;
        self.assert_true(shelf.iter().any(|item| item == 1));
    }
}

// ---
#[derive(Default)]
struct Weak;
impl TestSuite for Weak {}

#[runit::suite]
impl Weak {
    fn test_one_item(&self) { self.assert_true(shelf(&[5]).top() == Some(&mut 5)); }
    fn test_double_two(&self) { self.assert_true(double(2) == 4); }
    fn test_halvings(&self) { self.assert_true(halvings(8) == 3); }
    fn test_triangle_of_two(&self) { self.assert_true(triangle(2) == 3); }
    fn test_triangle_of_four(&self) { self.assert_true(triangle(4) == 10); }
    fn test_very_large_item(&self) { self.assert_true(shelf(&[900]).any() == Some(100)); }
}

// ---
#[derive(Default)]
struct Invalid;
impl TestSuite for Invalid {}

#[runit::suite]
impl Invalid {
    fn test_wrong(&self) { self.assert_true(double(3) == 9); }
    fn test_panics(&self) { shelf(&[]).top().unwrap(); }
    fn test_pins(&self) { self.assert_true(shelf(&[1, 2]).any() == Some(1)); }
}
