//! Tests that do not come back.

use std::process::{self, Command};

stateless!(Hang);

#[runit::suite]
impl Hang {
    fn test_sleeps_exn(&self) {
        println!("about to wait");
        crate::hang();
    }

    #[cfg(unix)]
    fn test_stops_itself_exn(&self) {
        let script = format!("kill -STOP {0}; sleep 60; kill -CONT {0}", process::id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
    }

    #[ignore = "for the test that kills the parent"]
    fn test_with_a_child_exn(&self) {
        let mut child = Command::new("sleep").arg("60").spawn().unwrap();
        println!("pids {} {}", process::id(), child.id());
        child.wait().unwrap();
    }
}
