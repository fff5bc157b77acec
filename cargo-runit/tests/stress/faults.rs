//! What is not the solution's fault is exit 2, and names the program.

use crate::common::assert_says;
use crate::support::Folder;

#[test]
fn two_silent_crashes_do_not_agree() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("a.pl", "kill 9, $$;").put("b.pl", "kill 9, $$;");
    assert_says(&folder.fault("--gen gen.pl --brute b.pl a.pl"), "b.pl");
}

#[test]
fn two_silent_programs_do_not_agree() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("a.pl", "").put("b.pl", "");
    assert_says(
        &folder.fault("--gen gen.pl --brute b.pl a.pl"),
        "brute force",
    );
}

#[test]
fn a_failing_generator_is_named_with_its_seed() {
    needs!("perl");
    let folder = Folder::new();
    folder.put(
        "g.pl",
        r#"print @ARGV; die "no luck\n" if $ARGV[0] == 7003;"#,
    );
    let said = folder.fault("--gen g.pl --brute echo.pl echo.pl --seed 7000");
    for part in ["generator", "g.pl", "7003", "no luck"] {
        assert_says(&said, part);
    }
}

#[test]
fn a_failing_brute_force_is_named_with_its_input() {
    needs!("perl");
    let folder = Folder::new();
    folder
        .put("gen.pl", r#"print "input-$ARGV[0]\n";"#)
        .put("b.pl", "print $_ = <STDIN>; exit 1 if /3/;");
    let said = folder.fault("--gen gen.pl --brute b.pl echo.pl");
    for part in ["brute force", "b.pl", "input-3"] {
        assert_says(&said, part);
    }
}

#[test]
fn a_failing_checker_is_named() {
    needs!("perl");
    for checker in ["exit 3;", "kill 9, $$;"] {
        let folder = Folder::new();
        folder.put("check.pl", checker);
        let said = folder.fault("--gen gen.pl --brute echo.pl --checker check.pl echo.pl");
        assert_says(&said, "check.pl");
    }
}

#[test]
fn an_illegal_generated_input_is_not_held_against_the_solution() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("v.pl", "exit(<STDIN> == 3);").wrong_when("/3/");
    let said = folder.fault("--gen gen.pl --brute echo.pl --validator v.pl wrong.pl");
    assert_says(&said, "validator");
}

#[test]
fn a_file_that_cannot_run_is_named() {
    needs!("perl");
    let folder = Folder::new();
    folder.put("notes.txt", "text");
    for file in ["absent.cpp", "absent.pl", "absent", "notes.txt"] {
        assert_says(&folder.fault(&format!("--gen gen.pl {file}")), file);
    }
}
