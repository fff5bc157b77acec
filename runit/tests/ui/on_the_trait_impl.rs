#[derive(Default)]
struct Sample;

#[runit::suite]
impl runit::TestSuite for Sample {
    fn setup(&mut self) {}

    fn test_sum(&self) {
        self.assert_true(1 + 1 == 2);
    }
}

fn main() {}
