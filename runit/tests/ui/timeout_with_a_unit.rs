#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    #[timeout(5s)]
    fn test_sum(&self) {}
}

fn main() {}
