//! Each operator makes its mutant, and together they find what a weak suite misses.

use crate::common::assert_says;
use crate::support::Package;

#[test]
fn each_operator_makes_a_mutant_that_really_runs() {
    let package = Package::library(
        "pub fn add(a: u8, b: u8) -> u8 { a + b }
pub fn not(a: bool) -> bool { !a }
pub fn arm(a: Option<char>) -> char { match a { Some(c) => c, _ => '?' } }
pub fn guard(a: char) -> char { match a { c if c.is_ascii() => c, _ => '?' } }
pub fn pick(a: bool) -> char { if a { 'y' } else { 'n' } }
#[derive(Default)] pub struct P { pub x: u8, pub y: u8 }
pub fn field(n: u8) -> P { P { x: n, ..P::default() } }
pub fn wipe(v: &mut Vec<u8>) { v.reverse(); v.pop(); }
pub fn back(s: &str) -> String { s.chars().rev().collect() }
pub fn seven() -> u8 { 7 }
pub fn below(n: u8, m: u8) -> Vec<u8> { (n..m).collect() }
pub fn minus(a: u8, b: u8) -> u8 { u8::saturating_sub(a, b) }
pub fn keep(s: &str, t: &mut String) { for c in s.chars() { if c.is_numeric() { continue; } t.push(c); } }
#[test] fn all() {
    assert_eq!((add(3, 2), not(true), arm(Some('a')), guard('é')), (5, false, 'a', '?'));
    assert_eq!((pick(false), field(2).x, seven(), minus(5, 2)), ('n', 2, 7, 3));
    assert_eq!((back(\"ab\"), below(1, 3)), (\"ba\".into(), vec![1, 2]));
    let (mut v, mut t) = (vec![1, 2], String::new());
    wipe(&mut v);
    keep(\"a1b\", &mut t);
    assert_eq!((v, t), (vec![2], \"ab\".into()));
}
",
    );
    let list = package.list(&[]);
    let report = package.report(&[]);
    for (operator, code) in [
        ("body", "seven() -> u8 { 0 }"),
        ("operator", "{ a - b }"),
        ("negation", "bool { a }"),
        ("arm", "match a {  _ =>"),
        ("guard", "c if true =>"),
        ("condition", "if true { 'y' }"),
        ("field", "P {  ..P::default() }"),
        ("statement", "{  v.pop(); }"),
        ("call", "s.chars().collect()"),
        ("constant", "{ 8 }"),
        ("range", "(n..=m)"),
        ("arguments", "saturating_sub(b, a)"),
        ("jump", "{ break; } t.push"),
    ] {
        assert_says(&list, &format!("({operator})\n"));
        report.has(code, "Killed");
    }
}

#[test]
fn tests_unsafe_functions_skipped_items_and_macro_arguments_are_left_alone() {
    let list = Package::library(
        "pub fn kept() -> u8 { 7 }
pub unsafe fn raw() -> u8 { 7 }
#[mutants::skip] pub fn skipped() -> u8 { 7 }
#[cfg_attr(test, mutants::skip)] pub fn also_skipped() -> u8 { 7 }
#[test] fn test() { let _ = 1 + 2; }
#[cfg(test)] mod tests { fn fixture() -> u8 { 7 } }
#[cfg(test)] mod apart;
pub fn show(a: u8) { println!(\"{}\", a + 41); }
",
    )
    .with("src/apart.rs", "fn fixture() -> u8 { 7 }")
    .list(&[]);
    assert_says(&list, "src/lib.rs:1:");
    for line in list
        .lines()
        .filter(|line| !line.starts_with("src/lib.rs:1:"))
    {
        let whole_call = line.ends_with("(body)") || line.ends_with("(statement)");
        assert!(line.starts_with("src/lib.rs:8:") && whole_call, "{line}");
    }
}

#[test]
fn four_happy_tests_of_a_graph_are_not_flattered() {
    let package = Package::library(
        "#[derive(Default)]
pub struct Graph { nodes: Vec<char>, edges: Vec<(char, char)> }
impl Graph {
    pub fn add_node(&mut self, n: char) {
        if self.nodes.contains(&n) { return; }
        self.nodes.push(n);
    }
    pub fn add_edge(&mut self, a: char, b: char) {
        self.add_node(a);
        self.add_node(b);
        self.edges.push((a, b));
        self.edges.push((b, a));
    }
    pub fn has_node(&self, n: char) -> bool { self.nodes.contains(&n) }
    pub fn has_edge(&self, a: char, b: char) -> bool { self.edges.contains(&(a, b)) }
}
#[cfg(test)] fn ab() -> Graph { let mut g = Graph::default(); g.add_edge('a', 'b'); g }
#[test] fn node() { assert!(ab().has_node('a')); }
#[test] fn no_node() { assert!(!ab().has_node('c')); }
#[test] fn edge() { assert!(ab().has_edge('a', 'b')); }
#[test] fn no_edge() { assert!(!ab().has_edge('a', 'c')); }
",
    );
    let text = package.mutants(&["--min-score", "85"]).exits(1).stdout;
    for bug in [
        "with `false`",
        "delete `self.add_node(b);`",
        "delete `self.edges.push((b, a));`",
    ] {
        assert_says(&text, bug);
    }
    assert!(
        !text.contains("(body)"),
        "the suite catches every emptied function:\n{text}"
    );
}
