//! A traced comparison infers, borrows and evaluates its operands as a plain one does.

twins! { operand_types_are_still_inferred:
    pub fn run(a: u8, b: u8) -> Vec<bool> {
        let mut late = Default::default();
        let before = a == late;
        late = b;
        let mut untyped = 0;
        while untyped < a { untyped += 1 }
        vec![
            before,
            late > 3,
            200 > untyped,
            a == "3".parse().unwrap(),
            b == Default::default(),
            u64::from(a) << 40 > 1 << 41,
            a.checked_sub(b) == None,
            f32::from(a) / 10.0 == 0.3,
            vec![a; usize::from(b)] == [1, 1],
        ]
    }
}

twins! { the_right_operand_may_change_the_left:
    struct Counter { n: u8 }
    impl Counter {
        fn next(&mut self) -> u8 { self.n += 1; self.n }
        fn rises(&mut self) -> bool { self.n < self.next() }
    }
    pub fn run(mut a: u8, b: u8) -> (bool, bool, bool) {
        let mut counter = Counter { n: a };
        (counter.rises(), counter.next() == counter.n, a < { a = b; a })
    }
}

twins! { operands_are_not_moved:
    pub fn run(a: u8, b: u8) -> (String, Vec<u8>, u8) {
        let (left, right) = (a.to_string(), b.to_string());
        let list = vec![a, b];
        let names = [left.clone(), right.clone()];
        let pair = (Noisy::new(a), Box::new(Noisy::new(b)));
        let mut score = 0;
        if left == right || left == "1" || *left < *right { score += 1 }
        if list[..1] == list[1..] { score += 2 }
        if names[0] < names[usize::from(b % 2)] { score += 4 }
        if pair.0 >= *pair.1 { score += 8 }
        if left != right.clone() { score += 16 }
        (left + &right, list, score)
    }
}

twins! { extreme_numbers_compare_the_same:
    pub fn run(a: u8, b: u8) -> Vec<[bool; 6]> {
        fn pick<T: Copy>(list: [T; 4], n: u8) -> T { list[usize::from(n % 4)] }
        let floats = [f64::NAN, f64::INFINITY, -0.0, 0.0];
        let signed = [i128::MIN, i128::MAX, 0, i128::MAX - 1];
        let unsigned = [u128::MAX, u128::MAX - 1, 0, 1 << 127];
        let (f, g) = (pick(floats, a), pick(floats, b));
        let (i, j) = (pick(signed, a), pick(signed, b));
        let (u, v) = (pick(unsigned, a), pick(unsigned, b));
        vec![
            [f < g, f <= g, f == g, f != g, f >= g, f > g],
            [i < j, i <= j, i == j, i != j, i >= j, i > j],
            [u < v, u <= v, u == v, u != v, u >= v, u > v],
        ]
    }
}

twins! { a_packed_field_is_compared_in_braces:
    #[repr(C, packed)]
    struct Header { kind: u8, size: u32 }
    pub fn run(a: u8, b: u8) -> bool {
        let header = Header { kind: a, size: b.into() };
        header.kind > 2 && { header.size } > 0
    }
}
