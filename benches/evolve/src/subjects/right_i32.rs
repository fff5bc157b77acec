//! The triangle classifier with a branch for a right angle, on `i32` sides.

triangle!(a b c: i32 as i64, <= 0, special if a * a + b * b == c * c);
