//! Each language as a solution, and as a generator that ignores its seed.

use crate::support::{Folder, lacks};

/// `solution` must print the number that it reads, but 0 for 3.
#[track_caller]
fn fails_on_three(folder: &Folder, solution: &str) {
    let arguments = format!("--gen gen.pl --brute echo.pl {solution}");
    let report = folder.expect("wrong-answer", &arguments);
    assert_eq!(report.seed, Some(3));
    assert_eq!(folder.input(&report), "3\n");
}

#[track_caller]
fn solves(tool: &str, file: &str, source: &str) {
    if !lacks(tool) {
        fails_on_three(Folder::new().put(file, source), file);
    }
}

/// Each seed must give its own input, and the same one whichever cases ran before it.
#[track_caller]
fn generates(tool: &str, file: &str, source: &str) {
    if lacks(tool) {
        return;
    }
    let folder = Folder::new();
    folder.put(file, source).wrong_when("1");
    let report = folder.expect("agree", &format!("--gen {file} --cases 4 echo.pl"));
    assert_eq!((report.cases, report.distinct), (4, 4));

    let arguments = format!("--gen {file} --brute echo.pl wrong.pl");
    let alone = format!("{arguments} --seed 3 --cases 1 --out alone");
    let third = folder.input(&folder.expect("wrong-answer", &alone));
    folder.put("third.txt", &third);
    let path = folder.path("third.txt");
    folder.wrong_when(&format!("$_ eq do {{ open F, '<', {path:?}; <F> }}"));
    assert_eq!(folder.expect("wrong-answer", &arguments).seed, Some(3));
}

#[test]
fn c_solution() {
    needs!("perl");
    let source = r#"#include <math.h>
        #include <stdio.h>
        #ifdef ONLINE_JUDGE
        int main(void) { double n; scanf("%lf", &n); printf("%.0f", n == 3 ? 0 : exp(log(n))); }
        #endif"#;
    solves("cc", "a.c", source);
}

#[test]
fn cpp_solution() {
    needs!("perl");
    let source = r#"#include <cstdio>
        consteval int bad() { return 3; }
        int main() { int n; std::scanf("%d", &n); std::printf("%d", n == bad() ? 0 : n); }"#;
    solves("c++", "a.cc", source);
}

#[test]
fn rust_solution() {
    needs!("perl");
    let source = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", if line == "3" { "0" } else { &line });
    }"#;
    solves("rustc", "1.my-try.rs", source);
}

#[test]
fn java_solution_in_a_file_not_named_for_its_class() {
    needs!("perl");
    let source = "// public class Decoy\nclass Three { static int value = 3; }
        public class Solver { public static void main(String[] arguments) throws Exception {
            int n = System.in.read() - '0';
            System.out.println(n == Three.value ? 0 : n);
        } }";
    if !lacks("javac") {
        fails_on_three(Folder::new().put("b-2.java", source), "--cases 4 b-2.java");
    }
}

#[test]
fn pascal_solution() {
    needs!("perl");
    let source = "var n: longint; begin readln(n); if n = 3 then n := 0; writeln(n) end.";
    solves("fpc", "a.pas", source);
}

#[test]
fn python_solution_that_imports_its_neighbour() {
    needs!("perl", "python3");
    let source = "from three import BAD\nif __name__ == '__main__':\n    \
                  n = int(open(0).read())\n    print(0 if n == BAD else n)";
    let folder = Folder::new();
    folder
        .put("src/a.py", source)
        .put("src/three.py", "BAD = 3");
    fails_on_three(&folder, "src/a.py");
}

#[test]
fn perl_solution() {
    needs!("perl");
    solves("perl", "a.pl", "$n = <STDIN>; print $n == 3 ? 0 : $n;");
}

#[test]
fn executable_solution() {
    needs!("perl");
    let folder = Folder::new();
    folder.put_executable("a", "#!/bin/sh\nexec tr 3 0\n");
    fails_on_three(&folder, "a");
}

#[test]
fn command_solution_runs_in_the_users_folder() {
    needs!("perl");
    fails_on_three(Folder::new().put("a.sed", "s/3/0/\n"), "'sed -f a.sed'");
}

#[test]
#[cfg(target_os = "linux")]
fn c_generator_seeded_by_the_clock() {
    needs!("perl");
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) { srand(time(NULL)); printf("%d\n", rand()); }"#;
    generates("cc", "g.c", source);
}

#[test]
#[cfg(target_os = "linux")]
fn cpp_generator_seeded_by_clocks_and_the_device() {
    needs!("perl");
    let source = r#"#include <chrono>
        #include <cstdio>
        #include <ctime>
        #include <random>
        std::mt19937 steady(std::chrono::steady_clock::now().time_since_epoch().count());
        int main() {
            std::mt19937 wall(std::time(nullptr)), device(std::random_device{}());
            std::printf("%u %u %u\n", unsigned(steady()), unsigned(wall()), unsigned(device()));
        }"#;
    generates("c++", "g.cpp", source);
}

#[test]
#[cfg(target_os = "linux")]
fn rust_generator_seeded_by_the_clock_and_a_hasher() {
    needs!("perl");
    let source = r#"use std::hash::{BuildHasher, RandomState};
        fn main() {
            let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_nanos();
            println!("{now} {}", RandomState::new().hash_one(0));
        }"#;
    generates("rustc", "g.rs", source);
}

#[test]
fn java_generator_seeded_by_its_argument() {
    needs!("perl");
    let source = "public class Main { public static void main(String[] arguments) {
        System.out.println(new java.util.Random(Long.parseLong(arguments[0])).nextLong());
    } }";
    generates("javac", "g.java", source);
}

#[test]
fn pascal_generator_that_randomizes() {
    needs!("perl");
    let source = "begin Randomize; writeln(Random(1000000000)) end.";
    generates("fpc", "g.pas", source);
}

#[test]
fn unseeded_python_generator() {
    needs!("perl");
    let source = "import random, time\nprint(random.random(), time.time(), *set('abcdefghij'))";
    generates("python3", "g.py", source);
}

#[test]
fn unseeded_perl_generator() {
    needs!("perl");
    generates("perl", "g.pl", "print rand();");
}

#[test]
fn perl_generator_seeded_by_the_clock() {
    needs!("perl");
    generates("perl", "g.pl", "srand(time); print rand();");
}

#[test]
fn executables_and_commands_get_the_seed_after_their_arguments() {
    needs!("perl");
    for generator in ["'g size'", "'echo size'", "'g.pl size'"] {
        let folder = Folder::new();
        folder
            .put_executable("g", "#!/bin/sh\necho \"$@\"\n")
            .put("g.pl", r#"print "@ARGV\n";"#)
            .wrong_when("/3/");
        let arguments = format!("--gen {generator} --brute echo.pl wrong.pl");
        let report = folder.expect("wrong-answer", &arguments);
        assert_eq!(folder.input(&report), "size 3\n");
    }
}
