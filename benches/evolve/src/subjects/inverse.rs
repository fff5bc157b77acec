//! The inverse of a value modulo another, by the extended Euclidean algorithm.

/// Narrowest: `(1009, 2018)` shares a large factor, `(4, 15)` is its own inverse, and
/// `(46_368, 75_025)` takes over 20 steps.
#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(value: u32, modulus: u32) -> Result<i64, &'static str> {
    if modulus < 2 {
        return Err("no modulus");
    }
    let (value, modulus) = (i64::from(value % modulus), i64::from(modulus));
    if value == 0 {
        return Err("a multiple of the modulus");
    }
    let (mut divisor, mut remainder) = (modulus, value);
    let (mut inverse, mut next, mut steps) = (0, 1, 0);
    while remainder != 0 {
        if steps == 20 {
            return Err("too many steps");
        }
        let quotient = divisor / remainder;
        (divisor, remainder) = (remainder, divisor % remainder);
        (inverse, next) = (next, inverse - quotient * next);
        steps += 1;
    }
    if divisor > 1000 {
        return Err("a large common factor");
    }
    if divisor != 1 {
        return Err("a small common factor");
    }
    if inverse < 0 {
        inverse += modulus;
    }
    if inverse == value && value != 1 && value != modulus - 1 {
        return Err("a nontrivial square root of one");
    }
    Ok(inverse)
}
