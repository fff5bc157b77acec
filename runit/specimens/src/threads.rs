//! Checks made on other threads, and threads that outlive their test.

use std::thread;
use std::time::Duration;

stateless!(Spawn);

#[runit::suite]
impl Spawn {
    fn test_scoped_fail(&self) {
        thread::scope(|scope| {
            scope.spawn(|| self.assert_true(false));
        });
    }

    fn test_on_a_copy_fail(&self) {
        thread::spawn(|| runit::TestSuite::assert_true(&Spawn, false))
            .join()
            .unwrap();
    }

    fn test_leaks_a_thread_pass(&self) {
        thread::spawn(|| {
            thread::sleep(Duration::from_millis(200));
            std::process::abort();
        });
    }

    fn test_follows_the_leak_pass(&self) {
        thread::sleep(Duration::from_millis(400));
    }
}
