//! Every test is valid, but none tries a call that should fail or an unusual graph.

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
    fn test_add_node(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_add_edge(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_remove_node(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(self.graph.remove_node("A").is_ok());
    }

    fn test_remove_edge(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
    }

    fn test_find_path(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("A", "B").is_some());
    }
}
