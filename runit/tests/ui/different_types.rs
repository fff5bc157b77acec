#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    fn test_sum(&self) {
        self.assert_true(Some(1) == 1);
    }
}

fn main() {}
