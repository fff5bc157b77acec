#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    #[cases(10)]
    fn test_sum(&self) {}
}

fn main() {}
