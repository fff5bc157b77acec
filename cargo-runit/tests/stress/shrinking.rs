//! A failing input is made smaller, and stays legal.

use crate::common::read;
use crate::support::Folder;

/// The input that is left of `input`, on which the solution is wrong when `bug` holds.
/// `legal` sees the words of the first line as `@head`, and the other lines as `@lines`.
#[track_caller]
fn shrunk(input: &str, legal: &str, bug: &str) -> String {
    let folder = Folder::new();
    let validator = format!(
        "chomp(($head, @lines) = <STDIN>); @head = split ' ', $head;
         sub numbers {{ my @all = split ' ', shift; @all == shift && !grep !/^[1-9]\\d*$/, @all }}
         exit !({legal});"
    );
    folder
        .put_c("g.c", &format!("fputs({input:?}, stdout);"))
        .put("v.pl", &validator)
        .wrong_when(bug);
    let arguments = "--gen g.c --cases 1 --brute cat --validator v.pl wrong.pl --shrink 20";
    folder.input(&folder.expect("wrong-answer", arguments))
}

#[test]
fn a_counted_list() {
    needs!("perl");
    let legal = "numbers($head, 1) && @lines == 1 && numbers($lines[0], $head)";
    let bug = r"grep $_ >= 50, split ' ', (split /\n/)[1]";
    assert_eq!(shrunk("8\n4 17 9 30 83 2 41 6\n", legal, bug), "1\n50\n");
}

#[test]
fn a_square_grid() {
    needs!("perl");
    let legal = "numbers($head, 1) && @lines == $head && !grep !numbers($_, $head), @lines";
    let grid = "4\n1 2 3 4\n5 6 77 8\n9 1 2 3\n4 5 6 7\n";
    assert_eq!(shrunk(grid, legal, "/77/"), "1\n77\n");
}

#[test]
fn an_edge_list() {
    needs!("perl");
    let legal = "numbers($head, 2) && @lines == $head[1]
        && !grep { !numbers($_, 2) || grep $_ > $head[0], split } @lines";
    let edges = "6 5\n1 2\n2 5\n4 4\n3 6\n5 1\n";
    assert_eq!(shrunk(edges, legal, r"/\n(\d+) \1\n/"), "1 1\n1 1\n");
}

#[test]
fn a_counted_string() {
    needs!("perl");
    let legal = "numbers($head, 1) && @lines == 1 && length($lines[0]) == $head";
    assert_eq!(shrunk("12\nabcabxcabyca\n", legal, "/x.*y/"), "2\nxy\n");
}

#[test]
fn without_a_validator_the_shortest_generated_input_with_the_verdict_is_kept() {
    needs!("perl");
    let folder = Folder::new();
    // The shortest input of all crashes, which is another verdict.
    folder
        .put(
            "gen.pl",
            r#"print "x " x ({ 9 => 3, 12 => 1 }->{$ARGV[0]} // 20), "\n";"#,
        )
        .wrong_when("length() > 3 || die");
    let arguments = "--gen gen.pl --brute cat wrong.pl --shrink 2";
    let report = folder.expect("wrong-answer", arguments);
    assert_eq!(folder.input(&report), "x x x \n");
    assert_eq!(report.seed, Some(9));
}

#[test]
fn an_input_from_a_file_is_cut_too() {
    needs!("perl");
    let folder = Folder::new();
    folder
        .put("big.txt", "1\n2\nx\n3\n")
        .put("v.pl", "")
        .wrong_when("/x/");
    let arguments = "--input big.txt --brute cat --validator v.pl wrong.pl --shrink 20";
    let report = folder.expect("wrong-answer", arguments);
    assert_eq!(folder.input(&report).trim(), "x");
    assert_eq!(read(folder.path("big.txt")), "1\n2\nx\n3\n");
}
