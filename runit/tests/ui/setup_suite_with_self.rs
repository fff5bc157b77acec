#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    fn setup_suite(&mut self) {}

    fn test_sum(&self) {}
}

fn main() {}
