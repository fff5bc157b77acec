#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    async fn test_sum(&self) {}
}

fn main() {}
