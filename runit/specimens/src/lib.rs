//! One file a situation. A test's name ends in the verdict it must get: `_pass`, `_fail` or `_exn`.

/// Declares a suite with no state.
macro_rules! stateless {
    ($name:ident) => {
        #[derive(Default)]
        struct $name;

        impl runit::TestSuite for $name {}
    };
}

mod crashes;
mod diary;
mod hangs;
mod lifecycle;
mod marks;
mod names;
mod output;
mod properties;
mod threads;
mod values;

/// Waits far past any limit that the tests set, but not for ever.
fn hang() {
    std::thread::sleep(std::time::Duration::from_secs(60));
}
