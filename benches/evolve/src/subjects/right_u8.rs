//! The triangle classifier with a branch for a right angle, on `u8` sides.

triangle!(a b c: u8 as u32, == 0, special if a * a + b * b == c * c);
