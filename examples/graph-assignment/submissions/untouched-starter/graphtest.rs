//! Your tests. Each method whose name begins with `test` gets a new, empty `self.graph`.

// Replace this line with the pledge from the handout.

use graph::Graph;
use runit::TestSuite;

#[derive(Default)]
struct GraphTest {
    graph: Graph<&'static str>,
}

impl TestSuite for GraphTest {}

#[runit::suite]
impl GraphTest {
    fn test_new_graph_has_no_node(&self) {
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_added_node_is_present(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.has_node("A"));
    }
}
