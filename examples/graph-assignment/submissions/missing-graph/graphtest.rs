//! Handed in without graph.rs. The tests are still graded.

// I wrote this file myself, and I gave and took no help that the course forbids.

use graph::Graph;
use runit::TestSuite;

#[derive(Default)]
struct GraphTest {
    graph: Graph<&'static str>,
}

impl TestSuite for GraphTest {}

#[runit::suite]
impl GraphTest {
    fn test_edge_goes_both_ways(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("B", "A"));
    }

    fn test_removing_an_absent_edge_fails(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
    }

    fn test_loop_is_stored(&mut self) {
        self.graph.add_edge("A", "A");
        self.assert_true(self.graph.has_edge("A", "A"));
    }
}
