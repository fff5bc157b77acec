//! Prints runit's figures beside its peers' as a Markdown table.

use std::time::Duration;

use crate::memory::Bytes;

/// A quantity of which less is better.
pub trait Figure: Copy {
    const BETTER: &str;
    const WORSE: &str;

    fn value(self) -> f64;
    fn text(self) -> String;
}

impl Figure for Duration {
    const BETTER: &str = "faster";
    const WORSE: &str = "slower";

    fn value(self) -> f64 {
        self.as_secs_f64()
    }

    fn text(self) -> String {
        format!("{self:.2?}")
    }
}

impl Figure for Bytes {
    const BETTER: &str = "smaller";
    const WORSE: &str = "larger";

    fn value(self) -> f64 {
        self.0 as f64
    }

    fn text(self) -> String {
        format!("{:.1}MB", self.value() / 1e6)
    }
}

#[derive(Default)]
pub struct Table {
    rows: Vec<String>,
}

impl Table {
    /// Adds a row for each peer.
    pub fn compare<F: Figure>(&mut self, work: &str, runit: F, peers: &[(&str, F)]) {
        for &(name, peer) in peers {
            let cells = [work, &runit.text(), name, &peer.text(), &ratio(runit, peer)];
            self.rows.push(format!("| {} |", cells.join(" | ")));
        }
    }

    pub fn print(&self) {
        println!("| Work | runit | Peer | Peer's figure | runit is |");
        println!("|---|--:|---|--:|--:|");
        println!("{}", self.rows.join("\n"));
    }
}

fn ratio<F: Figure>(runit: F, peer: F) -> String {
    let (runit, peer) = (runit.value(), peer.value());
    if runit <= peer {
        format!("{:.2}x {}", peer / runit, F::BETTER)
    } else {
        format!("{:.2}x {}", runit / peer, F::WORSE)
    }
}
