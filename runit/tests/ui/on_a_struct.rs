#[derive(Default)]
struct Sample;

impl runit::TestSuite for Sample {}

#[runit::suite]
struct Other;

fn main() {}
