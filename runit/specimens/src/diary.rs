//! Suites that write what they do, and in which process, to the file that `DIARY` names.
//! Their tests are ignored, so that they run only when asked for.

use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use runit::TestSuite;

fn note(what: &str) {
    let path = std::env::var_os("DIARY").unwrap();
    let mut file = std::fs::File::options().append(true).open(path).unwrap();
    file.write_all(format!("{what} {}\n", std::process::id()).as_bytes())
        .unwrap();
}

fn is(situation: &str) -> bool {
    std::env::var("SITUATION").is_ok_and(|set| set == situation)
}

static PORT: OnceLock<u16> = OnceLock::new();

stateless!(Once);

#[runit::suite]
impl Once {
    fn setup_suite() {
        note("open");
        assert!(!is("setup panics"), "no server");
        if is("setup exits") {
            std::process::exit(3);
        }
        if is("setup skips") {
            runit::skip("no server here");
        }
        PORT.set(80).unwrap();
        // A server's thread must not cost the suite its process.
        std::thread::spawn(crate::hang);
    }

    async fn teardown_suite() {
        note("close");
        if is("teardown exits") {
            println!("last words");
            std::process::exit(4);
        }
        assert!(!is("teardown panics"), "the server is stuck");
    }

    #[ignore]
    fn test_first(&self) {
        note("test");
        if is("test crashes") {
            std::process::abort();
        }
        self.assert_true(!is("test fails"));
    }
}

#[runit::suite(once_more)]
impl Once {
    #[ignore]
    fn test_second(&self) {
        note("test");
        self.assert_true(PORT.get() == Some(&80));
    }
}

stateless!(Serial);

#[runit::suite]
#[serial]
impl Serial {
    #[ignore]
    #[row(1)]
    #[row(2)]
    #[row(3)]
    fn test_turn(&self, _turn: u8) {
        note("in");
        std::thread::sleep(Duration::from_millis(60));
        note("out");
    }
}

#[derive(Default)]
struct Skips;

impl TestSuite for Skips {
    fn teardown(&mut self) {
        note("teardown");
    }
}

#[runit::suite]
impl Skips {
    #[ignore]
    fn test_plain(&self) {
        self.assert_panics(|| runit::skip("no <network>"));
    }

    #[ignore]
    fn test_property(&self, _number: u8) {
        runit::skip("no <network>");
    }
}

#[derive(Default)]
struct Aborts;

impl TestSuite for Aborts {
    fn teardown(&mut self) {
        std::process::abort();
    }
}

#[runit::suite]
impl Aborts {
    #[ignore]
    fn test_reported_panic(&self) {
        panic!("number {}", 0);
    }

    #[ignore]
    fn test_own_catches(&self) {
        for number in 1..=5 {
            let _ = std::panic::catch_unwind(|| panic!("number {number}"));
        }
    }
}

stateless!(Order);

#[runit::suite]
impl Order {
    #[ignore]
    #[row("a")]
    #[row("b")]
    #[row("c")]
    #[row("d")]
    #[row("e")]
    #[row("f")]
    fn test_letter(&self, letter: &str) {
        note(letter);
        self.assert_true(!is(letter));
    }

    #[ignore]
    #[timeout(20)]
    fn test_long_limit(&self) {
        std::thread::sleep(Duration::from_millis(300));
    }
}
