//! The triangle classifier with a flag variable, on `u8` sides.

triangle!(a b c: u8 as u32, == 0);
