//! Ways to name and place tests.

stateless!(HTTPName);

#[runit::suite]
impl HTTPName {
    fn testCamelCase_pass(&self) {
        self.assert_true(module_path!().ends_with("names"));
    }

    #[cfg(any())]
    fn test_twice_pass(&self) {
        does_not_compile();
    }

    #[deprecated]
    #[cfg(not(any()))]
    fn test_twice_pass(&self) {
        self.assert_true(line!() > 0);
    }

    #[ignore]
    fn test_ignored_fail(&self) {
        self.assert_true(false);
    }
}

#[runit::suite(second_block)]
impl HTTPName {
    fn test_twice_named_fail(&self) {
        self.assert_true(false);
    }
}

mod inner {
    stateless!(HTTPName);

    #[runit::suite]
    impl HTTPName {
        fn test_same_suite_name_fail(&self) {
            self.assert_true(false);
        }
    }
}

macro_rules! generated {
    ($suite:ident: $($name:ident = $condition:expr;)*) => {
        stateless!($suite);

        #[runit::suite]
        impl $suite {
            $(fn $name(&self) {
                self.assert_true(!$condition);
            })*
        }
    };
}

generated!(FromMacro: test_one_pass = 1 > 2 || 2 > 3; test_two_fail = 1 > 2 || 2 < 3;);
