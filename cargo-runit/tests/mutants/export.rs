//! Caught mutants become an assignment's bugs.

use crate::common::{Run, example, manifest, read, runit};
use crate::support::Package;

#[test]
fn exported_variants_pass_check() {
    let original = |path: &str| read(example("roman-assignment").join(path));
    let mut assignment = Package::empty().with("solution/Cargo.toml", &manifest("roman"));
    for path in ["assignment.toml", "romantest.rs", "solution/src/lib.rs"] {
        assignment = assignment.with(path, &original(path));
    }
    let buggy = assignment.path().join("buggy");
    std::fs::create_dir(&buggy).unwrap();

    runit("mutants")
        .current_dir(assignment.path().join("solution"))
        .args(["--min-score", "0", "--export", ".."])
        .run()
        .exits(0);

    let solution = original("solution/src/lib.rs");
    assert_eq!(
        read(assignment.path().join("solution/src/lib.rs")),
        solution
    );
    let variants = std::fs::read_dir(buggy).unwrap().count();
    assert!(variants >= 4, "only {variants} variants");
    runit("check").arg(assignment.path()).run().exits(0);
}
