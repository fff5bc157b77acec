//! examples/max-square, as the manual runs it.

use std::process::Command;

use crate::common::{Run, example, read};
use crate::support::Folder;

fn max_square() -> Folder {
    let folder = Folder::new();
    for file in [
        "gen.pl",
        "gen.cpp",
        "brute.cpp",
        "right.cpp",
        "wrong.cpp",
        "validator.py",
    ] {
        folder.put(file, &read(example("max-square").join(file)));
    }
    folder
}

/// One test, so that each program is compiled once.
#[test]
fn both_generators_pass_the_right_solution_and_catch_the_wrong_one() {
    needs!("perl", "c++", "python3");
    let folder = max_square();
    let mut found = String::new();
    for generator in ["gen.pl", "gen.cpp"] {
        let programs = format!("--gen {generator} --brute brute.cpp --out {generator}.out");
        let right = format!("{programs} right.cpp --validator validator.py --cases 40");
        assert!(folder.expect("agree", &right).distinct > 30);
        let wrong = format!("{programs} wrong.cpp --cases 1000");
        found = folder.input(&folder.expect("wrong-answer", &wrong));
    }

    let arguments = "--gen gen.cpp --brute brute.cpp --validator validator.py wrong.cpp \
 --cases 1000 --shrink 4";
    let cut = folder.expect("wrong-answer", arguments);
    assert_eq!(cut.seed, None, "it was not cut");
    assert!(folder.input(&cut).len() < found.len());
    let input = std::fs::File::open(folder.path(cut.input.unwrap())).unwrap();
    let mut validator = Command::new("python3");
    validator
        .arg(folder.path("validator.py"))
        .stdin(input)
        .run()
        .exits(0);
}
