#[derive(Default)]
struct Sample;

#[runit::suite]
impl Sample {
    fn test_sum(&self) {
        self.assert_true(1 + 1 == 2);
    }
}

fn main() {}
