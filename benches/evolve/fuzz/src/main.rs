//! The subjects, untraced, as a libFuzzer target.

#![no_main]

macro_rules! subjects {
    ($($group:ident $name:ident,)*) => {
        $(mod $name;)*
        pub const ALL: &[(&str, evolve_fuzz::Target)] = &[$(
            (stringify!($name), |input| evolve_fuzz::bytes::Decoded::call_with(&$name::subject, input)),
        )*];
    };
}

#[path = "../../src/subjects/mod.rs"]
mod subjects;

libfuzzer_sys::fuzz_target!(|input: &[u8]| evolve_fuzz::execute(subjects::ALL, input));
