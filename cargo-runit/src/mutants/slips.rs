//! The operators and methods that people get wrong, and those that are not worth changing.

/// Each operator, and those that take its place.
#[rustfmt::skip]
pub const SWAPS: [(&str, &[&str]); 28] = [
    ("==", &["!="]), ("!=", &["=="]), ("&&", &["||"]), ("||", &["&&"]),
    ("<", &["==", ">", "<="]), (">", &["==", "<", ">="]), ("<=", &[">", "<"]), (">=", &["<", ">"]),
    ("+", &["-", "*"]), ("-", &["+", "/"]), ("*", &["+", "/"]), ("/", &["%", "*"]), ("%", &["/", "+"]),
    ("+=", &["-=", "*="]), ("-=", &["+=", "/="]), ("*=", &["+=", "/="]), ("/=", &["%=", "*="]), ("%=", &["/=", "+="]),
    ("<<", &[">>"]), (">>", &["<<"]), ("&", &["|", "^"]), ("|", &["&", "^"]), ("^", &["|", "&"]),
    ("<<=", &[">>="]), (">>=", &["<<="]), ("&=", &["|=", "^="]), ("|=", &["&=", "^="]), ("^=", &["|=", "&="]),
];
/// Methods that are mistaken for each other.
#[rustfmt::skip]
pub const TWINS: [[&str; 2]; 11] = [
    ["min", "max"], ["any", "all"], ["first", "last"], ["is_some", "is_none"], ["is_ok", "is_err"],
    ["push_back", "push_front"], ["pop_back", "pop_front"], ["starts_with", "ends_with"],
    ["floor", "ceil"], ["find", "rfind"], ["trim_start", "trim_end"],
];
/// Methods whose receiver can often stand for their result.
pub const STEPS: &str = "rev filter skip take skip_while take_while step_by chain min max clamp abs pow sqrt round floor ceil \
    trim trim_start trim_end trim_matches trim_start_matches trim_end_matches to_lowercase to_uppercase to_ascii_lowercase \
    to_ascii_uppercase replace or or_else then then_with reverse saturating_add saturating_sub wrapping_add wrapping_sub rem_euclid";
/// These change only how fast a program is.
pub const HINTS: [&str; 5] = [
    "with_capacity",
    "with_capacity_and_hasher",
    "reserve",
    "reserve_exact",
    "shrink_to_fit",
];
