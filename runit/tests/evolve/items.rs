//! Every kind of function can be traced, and stays what it was.

twins! { closures_stay_function_pointers:
    pub fn run(a: u8, b: u8) -> (bool, usize, u8, u8) {
        let table: [fn(u8, u8) -> bool; 2] = [|x, y| x < y, |x, y| x == y || y == 0];
        let size = size_of_val(&|x: u8| x > 1);
        let mut count = 0;
        let mut bump = |by: u8| -> u8 { if by > 2 { count += by } count };
        bump(a);
        let held = Noisy::new(b);
        let once = move || held;
        (table[usize::from(a % 2)](a, b), size, bump(b), once().get())
    }
}

twins! { generics_need_no_new_bounds:
    fn larger<T: PartialOrd>(a: T, b: T) -> T { if a < b { b } else { a } }
    fn same<A: PartialEq<B> + ?Sized, B: ?Sized>(a: &A, b: &B) -> bool { *a == *b }
    fn below<const N: usize>(n: usize) -> impl Iterator<Item = usize> {
        (0..N).filter(move |&i| i < n)
    }
    pub fn run(a: u8, b: u8) -> (u8, bool, usize) {
        let text = same(a.to_string().as_str(), &b.to_string());
        (larger(Noisy::new(a), Noisy::new(b)).get(), text, below::<4>(a.into()).count())
    }
}

twins! { futures_stay_send:
    use std::task::{Context, Poll, Waker};
    async fn echo(n: u8) -> u8 { note(n) }
    async fn pick(a: u8, b: u8) -> Option<u8> {
        let test = async |n: u8| n > echo(2).await;
        for n in 0..a {
            if echo(n).await == echo(b).await && test(n).await { return None }
        }
        async { Some(a.checked_sub(echo(b).await)? + 1) }.await
    }
    fn finish<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    pub fn run(a: u8, b: u8) -> Poll<Option<u8>> { finish(pick(a, b)) }
}

twins! { constants_stay_constant:
    const fn least(a: usize, b: usize) -> usize { if a < b { a } else { b } }
    struct Flag<const ON: bool>;
    impl<const ON: bool> Flag<ON> {
        const VALUE: u8 = if ON { 1 } else { 0 };
    }
    pub fn run(a: u8, b: u8) -> (usize, u8, bool) {
        const LIMIT: usize = if least(2, 3) > 1 { 4 } else { 5 };
        static ON: bool = LIMIT > 2 && LIMIT < 9;
        let array: [u8; if LIMIT > 2 { 2 } else { 3 }] = [a; if LIMIT > 2 { 2 } else { 3 }];
        let value = Flag::<{ LIMIT > 3 }>::VALUE + const { if LIMIT == 4 { 1 } else { 2 } };
        (least(array.len(), b.into()), value, ON)
    }
}

twins! { nested_functions_methods_and_modules_agree:
    mod inner {
        pub trait Sign {
            fn value(&self) -> i8;
            fn negative(&self) -> bool { self.value() < 0 }
        }
        impl Sign for (u8, u8) {
            fn value(&self) -> i8 { self.0 as i8 - self.1 as i8 }
        }
    }
    pub fn run(a: u8, b: u8) -> (u8, bool) {
        #![allow(unused_variables)]
        fn gcd(a: u8, b: u8) -> u8 { if b == 0 { a } else { gcd(b, a % b) } }
        let unused = 0;
        (gcd(a, b), (&(a, b) as &dyn inner::Sign).negative())
    }
}
