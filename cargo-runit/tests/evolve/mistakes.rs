//! A job that cannot be done is a message that names the cause and the fix.

use crate::common::assert_says;
use crate::support::Project;

const CODE: &str = "\
#[derive(Debug)]
pub struct Point(pub i32);
pub fn classify(origin: Point) -> bool { origin.0 > 0 }
pub fn larger<T: Ord>(a: T, b: T) -> T { a.max(b) }
pub async fn later(n: u8) -> u8 { n }
pub mod left { pub fn twin() {} }
pub mod right { pub fn twin() {} }
";

#[track_caller]
fn refuses(arguments: &str, words: &[&str]) {
    let project = Project::new(&[("code.rs", CODE)]);
    let outcome = project
        .evolve(&format!("{arguments} --out suite.rs"))
        .exits(2);
    for word in words {
        assert_says(&outcome.stderr, word);
    }
    assert!(!project.path("suite.rs").exists());
}

#[test]
fn a_missing_file_is_named() {
    refuses("absent.rs classify", &["absent.rs"]);
}

#[test]
fn a_missing_function_suggests_a_near_one() {
    refuses("code.rs clasify", &["clasify", "classify"]);
}

#[test]
fn an_ambiguous_name_lists_both() {
    refuses("code.rs twin", &["left::twin", "right::twin"]);
}

#[test]
fn a_parameter_that_cannot_be_generated_is_named() {
    refuses("code.rs classify", &["Point", "derive", "Generate"]);
}

#[test]
fn a_generic_or_async_function_needs_a_plain_one() {
    refuses("code.rs larger", &["larger", "generic"]);
    refuses("code.rs later", &["later", "async"]);
}
