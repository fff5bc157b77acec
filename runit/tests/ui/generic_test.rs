#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    fn test_sum<T>(&self) {}
}

fn main() {}
