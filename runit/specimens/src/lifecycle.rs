//! Panics and errors in each phase.

use runit::TestSuite;

#[derive(Default)]
struct Phases {
    teardown_panics: bool,
}

impl TestSuite for Phases {
    fn teardown(&mut self) {
        assert!(!self.teardown_panics, "from teardown");
    }
}

#[runit::suite]
impl Phases {
    fn test_both_panic_exn(&mut self) {
        self.teardown_panics = true;
        panic!("from the test");
    }

    fn test_panic_in_a_helper_exn(&self) {
        first(&[]);
    }

    fn test_unwritten_exn(&self) {
        todo!()
    }

    fn test_returns_err_exn(&self) -> Result<(), std::num::ParseIntError> {
        self.assert_true("x".parse::<i32>()? == 1);
        Ok(())
    }

    fn test_returns_ok_pass(&self) -> Result<(), std::num::ParseIntError> {
        self.assert_true("1".parse::<i32>()? == 1);
        Ok(())
    }

    fn test_check_inside_expected_panic_fail(&self) {
        self.assert_panics(|| {
            self.assert_true(false);
            panic!("expected");
        });
    }

    fn test_missing_panic_fail(&self) {
        self.assert_panics(|| 1 + 1);
    }

    fn test_panic_outranks_failure_exn(&self) {
        self.assert_true(false);
        std::panic::panic_any(7);
    }
}

#[derive(Default)]
struct BadSetup;

impl TestSuite for BadSetup {
    fn setup(&mut self) {
        panic!("from setup");
    }

    fn teardown(&mut self) {
        println!("teardown ran");
    }
}

#[runit::suite]
impl BadSetup {
    fn test_is_not_reached_exn(&self) {
        println!("the test ran");
    }
}

fn first(numbers: &[u8]) -> u8 {
    numbers[0]
}

stateless!(WorkingDirectory);

#[runit::suite]
impl WorkingDirectory {
    fn test_leaves_it_pass(&self) {
        self.assert_true(std::env::set_current_dir("src").is_ok());
    }

    fn test_finds_it_unchanged_pass(&self) {
        self.assert_true(std::path::Path::new("Cargo.toml").exists());
    }
}
