//! The triangle classifier with a flag variable, on `i32` sides.

triangle!(a b c: i32 as i64, <= 0);
