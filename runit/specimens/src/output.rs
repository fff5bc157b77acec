//! Tests that print and read.

use std::io::{self, Write};
use std::process::Command;

stateless!(Print);

#[runit::suite]
impl Print {
    fn test_is_quiet_when_it_does_pass(&self) {
        print!("from a passing test");
    }

    fn test_every_way_fail(&self) {
        println!("stdout");
        eprintln!("stderr");
        Command::new("sh")
            .args(["-c", "echo child"])
            .status()
            .unwrap();
        io::stdout()
            .write_all(b"bad \xff\0 \x1b[31mred\x1b[0m <a href=\"]]>\">&")
            .unwrap();
        self.assert_true(false);
    }

    fn test_reads_stdin_pass(&self) {
        self.assert_true(io::read_to_string(io::stdin()).unwrap().is_empty());
    }
}

stateless!(Flood);

#[runit::suite]
impl Flood {
    fn test_without_end_exn(&self) {
        let block = "spam\n".repeat(10_000);
        (0..10_000).for_each(|_| print!("{block}"));
        crate::hang();
    }
}
