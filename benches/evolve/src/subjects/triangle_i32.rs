//! The triangle classifier with a flag variable, on `i32` sides.

#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(a: i32, b: i32, c: i32) -> &'static str {
    if a <= 0 || b <= 0 || c <= 0 {
        return "invalid";
    }
    let (a, b, c) = (i64::from(a), i64::from(b), i64::from(c));
    let mut equal = 0;
    if a == b {
        equal += 1;
    }
    if a == c {
        equal += 2;
    }
    if b == c {
        equal += 3;
    }
    if equal == 0 {
        if a + b <= c || b + c <= a || a + c <= b {
            return "invalid";
        }
        return "scalene";
    }
    if equal > 3 {
        return "equilateral";
    }
    if equal == 1 && a + b > c {
        return "isosceles, on c";
    }
    if equal == 2 && a + c > b {
        return "isosceles, on b";
    }
    if equal == 3 && b + c > a {
        return "isosceles, on a";
    }
    "invalid"
}
