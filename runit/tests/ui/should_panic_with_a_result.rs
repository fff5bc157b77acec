#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
impl Sample {
    #[should_panic]
    fn test_sum(&self) -> Result<(), ()> {
        Ok(())
    }
}

fn main() {}
