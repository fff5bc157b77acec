//! The classic triangle classifier: ten decisions, and a flag that hides the sides from the later ones.

/// What three lengths make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A side is at least as long as the other two together.
    NotATriangle,
    /// No two sides are equal.
    Scalene,
    /// Just two sides are equal.
    Isosceles,
    /// All sides are equal.
    Equilateral,
}

/// Names the triangle with these sides.
#[runit::trace]
pub fn classify(a: u8, b: u8, c: u8) -> Kind {
    let (a, b, c) = (u16::from(a), u16::from(b), u16::from(c));
    if a == 0 || b == 0 || c == 0 {
        return Kind::NotATriangle;
    }
    let mut flag = 0;
    if a == b {
        flag += 1;
    }
    if a == c {
        flag += 2;
    }
    if b == c {
        flag += 3;
    }
    if flag == 0 {
        if a + b <= c || a + c <= b || b + c <= a {
            return Kind::NotATriangle;
        }
        return Kind::Scalene;
    }
    if flag > 3 {
        return Kind::Equilateral;
    }
    if flag == 1 && a + b > c {
        return Kind::Isosceles;
    }
    if flag == 2 && a + c > b {
        return Kind::Isosceles;
    }
    if flag == 3 && b + c > a {
        return Kind::Isosceles;
    }
    Kind::NotATriangle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_sorting_the_sides() {
        let lengths = || (0..8).chain([127, 128, 254, 255]);
        for (a, b) in lengths().flat_map(|a| lengths().map(move |b| (a, b))) {
            for c in lengths() {
                let mut sides = [a, b, c].map(u16::from);
                sides.sort();
                let expected = match sides {
                    [x, y, z] if x + y <= z => Kind::NotATriangle,
                    [x, _, z] if x == z => Kind::Equilateral,
                    [x, y, z] if x == y || y == z => Kind::Isosceles,
                    _ => Kind::Scalene,
                };
                assert_eq!(classify(a, b, c), expected, "{a}, {b}, {c}");
            }
        }
    }
}
