#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    #[test]
    fn sum(&self) {}
}

fn main() {}
