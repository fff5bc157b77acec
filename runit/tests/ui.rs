//! Each misuse of the macro gives one error that says the fix.

#[test]
fn misuse() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
