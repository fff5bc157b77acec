//! The triangle classifier with a flag variable, which several subjects are forms of.

/// `none` compares a side with 0 to find that it is not one. `special` is a kind of scalene triangle.
macro_rules! triangle {
    ($a:ident $b:ident $c:ident: $side:ident as $wide:ident, $none:tt 0 $(, special if $($special:tt)*)?) => {
        #[cfg_attr(feature = "traced", runit::trace)]
        pub fn subject($a: $side, $b: $side, $c: $side) -> &'static str {
            if $a $none 0 || $b $none 0 || $c $none 0 {
                return "invalid";
            }
            let ($a, $b, $c) = ($wide::from($a), $wide::from($b), $wide::from($c));
            let mut equal = 0;
            if $a == $b {
                equal += 1;
            }
            if $a == $c {
                equal += 2;
            }
            if $b == $c {
                equal += 3;
            }
            if equal == 0 {
                if $a + $b <= $c || $b + $c <= $a || $a + $c <= $b {
                    return "invalid";
                }
                $(if $($special)* {
                    return "special";
                })?
                return "scalene";
            }
            if equal > 3 {
                return "equilateral";
            }
            if equal == 1 && $a + $b > $c {
                return "isosceles, on c";
            }
            if equal == 2 && $a + $c > $b {
                return "isosceles, on b";
            }
            if equal == 3 && $b + $c > $a {
                return "isosceles, on a";
            }
            "invalid"
        }
    };
}
