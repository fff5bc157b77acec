#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    fn setup(&mut self) {}

    fn test_sum(&self) {
        self.assert_true(1 + 1 == 2);
    }
}

fn main() {}
