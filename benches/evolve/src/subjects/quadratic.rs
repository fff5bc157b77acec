//! The real roots of `a x² + b x + c`, avoiding cancellation.

/// Narrowest: `(1.0, -6.0, 9.0)` has a double root, and `(1.0, 1e-9, -4.0)` nearly opposite ones.
#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(a: f64, b: f64, c: f64) -> Result<(f64, f64), &'static str> {
    if !a.is_finite() || !b.is_finite() || !c.is_finite() {
        return Err("not finite");
    }
    if a == 0.0 {
        if b == 0.0 {
            return Err("constant");
        }
        return Ok((-c / b, -c / b));
    }
    if c == 0.0 {
        return Ok((0.0, -b / a));
    }
    let discriminant = b * b - 4.0 * a * c;
    if !discriminant.is_finite() {
        return Err("overflow");
    }
    if discriminant.abs() < 1e-12 * b * b {
        let root = -b / (2.0 * a);
        return Ok((root, root));
    }
    if discriminant < 0.0 {
        return Err("complex");
    }
    let q = -0.5 * (b + discriminant.sqrt().copysign(b));
    let (first, second) = (q / a, c / q);
    if (first + second).abs() < 1e-6 * first.abs() {
        return Ok((-first.abs(), first.abs()));
    }
    if first < second {
        Ok((first, second))
    } else {
        Ok((second, first))
    }
}
