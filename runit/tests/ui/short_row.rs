#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    #[row(1)]
    fn test_sum(&self, _left: u8, _right: u8) {}
}

fn main() {}
