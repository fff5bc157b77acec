//! Sixty small tests that follow the contract and pin nothing that it leaves open.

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
    fn test_new_graph_has_no_node(&self) {
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_new_graph_has_no_edge(&self) {
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_new_graph_has_no_path(&self) {
        self.assert_true(self.graph.find_path("A", "B").is_none());
    }

    fn test_added_node_is_present(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_other_node_is_absent(&mut self) {
        self.graph.add_node("A");
        self.assert_true(!self.graph.has_node("B"));
    }

    fn test_added_nodes_are_not_joined(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_added_node_has_no_loop(&mut self) {
        self.graph.add_node("A");
        self.assert_true(!self.graph.has_edge("A", "A"));
    }

    fn test_node_added_twice_is_removed_once(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("A");
        self.assert_true(self.graph.remove_node("A").is_ok());
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_adding_a_node_again_keeps_its_edge(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_node("A");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_edge_between_known_nodes(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_edge_creates_both_ends(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("B"));
    }

    fn test_edge_creates_one_missing_end(&mut self) {
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_edge_goes_both_ways(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("B", "A"));
    }

    fn test_edge_added_twice_is_present(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_edge_added_twice_is_removed_once(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("B", "A");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_two_edges_into_one_node(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "B");
        self.assert_true(self.graph.has_edge("B", "A") && self.graph.has_edge("B", "C"));
    }

    fn test_two_hops_are_not_an_edge(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(!self.graph.has_edge("A", "C"));
    }

    fn test_triangle_has_its_third_edge(&mut self) {
        self.chain(&["A", "B", "C", "A"]);
        self.assert_true(self.graph.has_edge("C", "A"));
    }

    fn test_no_edge_to_an_unknown_node(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "Z") && !self.graph.has_edge("Z", "B"));
    }

    fn test_loop_is_stored(&mut self) {
        self.graph.add_edge("A", "A");
        self.assert_true(self.graph.has_edge("A", "A"));
    }

    fn test_loop_can_be_removed(&mut self) {
        self.graph.add_edge("A", "A");
        self.assert_true(self.graph.remove_edge("A", "A").is_ok());
        self.assert_true(!self.graph.has_edge("A", "A"));
    }

    fn test_node_with_a_loop_can_be_removed(&mut self) {
        self.graph.add_edge("A", "A");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_node("A").is_ok());
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_removed_edge_is_gone_both_ways(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_edge_is_removed_from_its_other_end(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("B", "A").is_ok());
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_removing_an_edge_keeps_its_ends(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("B"));
    }

    fn test_removing_an_edge_keeps_the_others(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_edge("B", "C").is_ok());
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_removing_an_absent_edge_fails(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
    }

    fn test_removing_an_edge_of_an_unknown_node_fails(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.remove_edge("A", "Z").is_err());
    }

    fn test_removing_an_edge_twice_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
    }

    fn test_failed_edge_removal_changes_nothing(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_edge("A", "C").is_err());
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("C", "B"));
    }

    fn test_removed_edge_can_return(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_ok());
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_removed_node_is_gone(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.remove_node("A").is_ok());
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_removing_an_unknown_node_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_node("Z").is_err());
    }

    fn test_removing_a_node_twice_fails(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(self.graph.remove_node("A").is_ok());
        self.assert_true(self.graph.remove_node("A").is_err());
    }

    fn test_removing_a_node_removes_its_edge(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_node("B").is_ok());
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_removing_a_node_keeps_its_neighbour(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_node("B").is_ok());
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_removing_a_node_does_not_join_its_neighbours(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_node("B").is_ok());
        self.assert_true(!self.graph.has_edge("A", "C"));
    }

    fn test_removed_node_returns_without_edges(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_node("B").is_ok());
        self.graph.add_node("B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("C", "B"));
    }

    fn test_new_node_after_a_removal_has_no_edges(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_node("A").is_ok());
        self.graph.add_node("D");
        self.assert_true(!self.graph.has_edge("B", "D") && self.graph.has_edge("C", "B"));
    }

    fn test_path_along_one_edge(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("A", "B") == Some(vec!["A", "B"]));
    }

    fn test_path_along_a_chain(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_path_backwards_along_a_chain(&mut self) {
        self.chain(&["A", "B", "C", "D"]);
        self.assert_true(self.graph.find_path("D", "A") == Some(vec!["D", "C", "B", "A"]));
    }

    fn test_path_leaves_out_dead_ends(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.chain(&["A", "D", "E"]);
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
        self.assert_true(self.graph.find_path("A", "E") == Some(vec!["A", "D", "E"]));
    }

    fn test_path_in_a_triangle(&mut self) {
        self.chain(&["A", "B", "C", "A"]);
        self.assert_true(self.finds_a_path("A", "C"));
    }

    fn test_path_in_a_square(&mut self) {
        self.chain(&["A", "B", "C", "D", "A"]);
        self.assert_true(self.finds_a_path("A", "C"));
    }

    fn test_path_skips_a_loop(&mut self) {
        self.chain(&["A", "B", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_no_path_between_lone_nodes(&mut self) {
        self.graph.add_node("A");
        self.graph.add_node("B");
        self.assert_true(self.graph.find_path("A", "B").is_none());
    }

    fn test_no_path_to_another_part(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "D");
        self.assert_true(self.graph.find_path("A", "D").is_none());
    }

    fn test_no_path_out_of_a_cycle(&mut self) {
        self.chain(&["A", "B", "C", "A"]);
        self.graph.add_node("D");
        self.assert_true(self.graph.find_path("A", "D").is_none());
    }

    fn test_no_path_with_an_unknown_end(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("A", "Z").is_none());
        self.assert_true(self.graph.find_path("Z", "A").is_none());
    }

    fn test_path_from_a_node_to_itself(&mut self) {
        self.graph.add_node("A");
        let path = self.graph.find_path("A", "A");
        self.assert_true(path == Some(vec!["A"]) || path == Some(vec![]));
    }

    fn test_no_path_from_an_unknown_node_to_itself(&self) {
        self.assert_true(self.graph.find_path("Z", "Z").is_none());
    }

    fn test_path_to_itself_ignores_a_loop(&mut self) {
        self.graph.add_edge("A", "A");
        let path = self.graph.find_path("A", "A");
        self.assert_true(path == Some(vec!["A"]) || path == Some(vec![]));
    }

    fn test_path_goes_with_a_removed_edge(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_edge("B", "C").is_ok());
        self.assert_true(self.graph.find_path("A", "C").is_none());
    }

    fn test_path_goes_with_a_removed_node(&mut self) {
        self.chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_node("B").is_ok());
        self.assert_true(self.graph.find_path("A", "C").is_none());
    }

    fn test_path_goes_round_a_removed_edge(&mut self) {
        self.chain(&["A", "B", "C", "A"]);
        self.assert_true(self.graph.remove_edge("A", "C").is_ok());
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_graphs_are_independent(&mut self) {
        let other = Graph::<&str>::new();
        self.graph.add_node("A");
        self.assert_true(!other.has_node("A"));
    }

    fn test_many_nodes(&self) {
        let mut graph = Graph::new();
        for v in 0..1_500 {
            graph.add_node(v);
        }
        self.assert_true((0..1_500).all(|v| graph.has_node(&v)));
    }

    fn test_long_path(&self) {
        let mut graph = Graph::new();
        for v in 0..300 {
            graph.add_edge(v, v + 1);
        }
        self.assert_true(graph.find_path(&0, &300) == Some((0..=300).collect()));
    }

    fn test_node_with_many_edges(&self) {
        let mut graph = Graph::new();
        for v in 1..=100 {
            graph.add_edge(0, v);
        }
        self.assert_true((1..=100).all(|v| graph.has_edge(&0, &v)));
    }
}

impl GraphTest {
    /// Joins each of `nodes` to the next.
    fn chain(&mut self, nodes: &[&'static str]) {
        for pair in nodes.windows(2) {
            self.graph.add_edge(pair[0], pair[1]);
        }
    }

    /// Accepts any path that the contract allows between two different nodes.
    fn finds_a_path(&self, from: &str, to: &str) -> bool {
        let Some(path) = self.graph.find_path(from, to) else {
            return false;
        };
        path.first() == Some(&from)
            && path.last() == Some(&to)
            && path
                .windows(2)
                .all(|hop| self.graph.has_edge(hop[0], hop[1]))
            && (0..path.len()).all(|at| !path[..at].contains(&path[at]))
    }
}
