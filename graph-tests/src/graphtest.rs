//! `GraphTest`: the contract of `Graph`, clause by clause.
//!
//! Every right implementation must pass, so no test pins which of several paths is returned,
//! whether the path from a node to itself is `[v]` or `[]`, or what an error holds. No test builds
//! more than 2,000 nodes or edges, and searches run only on graphs with few paths, which leaves
//! room for recursive and backtracking solutions.
//!
//! A bug may show only when a hash table yields its items in an unlucky order. Tests of that kind
//! ask about every node or pair, so that one of the questions is always the unlucky one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use graph::Graph;
use runit::TestSuite;

/// The most nodes, and the most edges, that one test may build.
const LIMIT: u32 = 2_000;

#[derive(Default)]
struct GraphTest {
    graph: Graph<&'static str>,
}

impl TestSuite for GraphTest {
    fn setup(&mut self) {
        // The contract is about `new`, which need not agree with `default`.
        self.graph = Graph::new();
    }
}

#[runit::suite]
impl GraphTest {
    // A new graph is empty and shares nothing.

    fn test_new_graph_has_no_node(&self) {
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_new_graph_has_no_edge(&self) {
        self.assert_true(!self.graph.has_edge("A", "B"));
        self.assert_true(!self.graph.has_edge("A", "A"));
    }

    fn test_new_graph_has_no_path(&self) {
        self.assert_true(self.graph.find_path("A", "B").is_none());
    }

    fn test_new_graph_has_no_node_to_remove(&mut self) {
        self.assert_true(self.graph.remove_node("A").is_err());
    }

    fn test_new_graph_has_no_edge_to_remove(&mut self) {
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
    }

    fn test_graphs_do_not_share_nodes(&mut self) {
        let other = Graph::<&str>::new();
        self.graph.add_node("A");
        self.assert_true(!other.has_node("A"));
    }

    fn test_graphs_do_not_share_edges(&mut self) {
        let mut other = Graph::new();
        other.add_node("A");
        other.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
        self.assert_true(!other.has_edge("A", "B"));
    }

    fn test_graphs_do_not_share_removals(&mut self) {
        let mut other = Graph::new();
        other.add_edge("A", "B");
        other.add_edge("B", "C");
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_edge("A", "B");
        self.must_remove_node("C");
        self.assert_true(other.has_edge("A", "B") && other.has_node("C"));
        self.assert_true(other.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_graphs_do_not_share_paths(&mut self) {
        let mut other = Graph::new();
        other.add_edge("A", "B");
        other.add_edge("C", "D");
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
        self.assert_true(other.find_path("A", "C").is_none());
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_new_graph_leaves_an_older_one_alone(&mut self) {
        self.graph.add_edge("A", "B");
        let other = Graph::<&str>::new();
        self.assert_true(self.graph.has_edge("A", "B") && !other.has_node("A"));
        drop(other);
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_new_graph_inherits_nothing_from_a_dropped_one(&self) {
        for _ in 0..3 {
            let mut graph = Graph::new();
            self.assert_true(!graph.has_node("A"));
            graph.add_node("A");
            graph.add_node("B");
            self.assert_true(!graph.has_edge("A", "B"));
            graph.add_edge("A", "B");
        }
    }

    // add_node and has_node

    fn test_added_node_is_present(&mut self) {
        self.graph.add_node("A");
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_adding_a_node_adds_no_other(&mut self) {
        self.graph.add_node("A");
        self.assert_true(!self.graph.has_node("B"));
    }

    fn test_adding_a_node_keeps_earlier_ones(&mut self) {
        self.add_nodes(&["B", "C", "A"]);
        for v in ["A", "B", "C"] {
            self.assert_true(self.graph.has_node(v));
        }
    }

    fn test_adding_nodes_adds_no_edge(&mut self) {
        self.add_nodes(&["A", "B"]);
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_adding_a_node_keeps_other_edges(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_node("C");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_node_added_twice_is_present(&mut self) {
        self.add_nodes(&["A", "A"]);
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_node_added_twice_is_stored_once(&mut self) {
        self.add_nodes(&["A", "A", "B", "A"]);
        self.must_remove_node("A");
        self.assert_true(!self.graph.has_node("A"));
        self.assert_true(self.graph.remove_node("A").is_err());
    }

    fn test_adding_a_node_again_keeps_its_edges(&mut self) {
        self.graph.add_edge("A", "B");
        self.add_nodes(&["A", "B"]);
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
    }

    fn test_adding_a_node_again_keeps_paths_through_it(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.graph.add_node("B");
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    // add_edge and has_edge

    fn test_added_edge_is_present(&mut self) {
        self.add_nodes(&["A", "B"]);
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_edge_goes_both_ways(&mut self) {
        self.add_chain(&["B", "C", "A"]);
        self.assert_true(self.graph.has_edge("C", "B") && self.graph.has_edge("A", "C"));
    }

    fn test_edge_creates_both_ends(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("B"));
    }

    fn test_edge_creates_a_missing_first_end(&mut self) {
        self.graph.add_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("A"));
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
    }

    fn test_edge_creates_a_missing_second_end(&mut self) {
        self.graph.add_node("A");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("B"));
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
    }

    fn test_edge_keeps_the_other_edges_of_its_ends(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "D");
        self.graph.add_edge("B", "C");
        self.assert_true(self.graph.has_edge("B", "A") && self.graph.has_edge("C", "D"));
    }

    fn test_edge_that_closes_a_cycle_is_stored(&mut self) {
        self.add_chain(&["A", "B", "C", "A"]);
        self.assert_true(self.graph.has_edge("C", "A") && self.graph.has_edge("A", "C"));
    }

    fn test_path_of_two_edges_is_not_an_edge(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(!self.graph.has_edge("A", "C") && !self.graph.has_edge("C", "A"));
    }

    fn test_ends_of_different_edges_are_not_joined(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "D");
        self.assert_true(!self.graph.has_edge("A", "D") && !self.graph.has_edge("C", "B"));
    }

    fn test_no_edge_leads_to_an_unknown_node(&mut self) {
        self.graph.add_edge("A", "B");
        for v in ["A", "B"] {
            self.assert_true(!self.graph.has_edge(v, "Z") && !self.graph.has_edge("Z", v));
        }
    }

    fn test_edge_added_twice_is_present(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
    }

    fn test_edge_added_twice_is_stored_once(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_edge_added_from_each_end_is_stored_once(&mut self) {
        self.add_chain(&["A", "B", "A"]);
        self.must_remove_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_edge_added_again_later_is_stored_once(&mut self) {
        self.add_chain(&["A", "B", "C", "A", "B"]);
        self.must_remove_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_questions_create_no_nodes(&mut self) {
        self.graph.add_node("A");
        for _ in 0..2 {
            self.assert_true(!self.graph.has_node("Z"));
            self.assert_true(!self.graph.has_edge("Z", "A") && !self.graph.has_edge("A", "Z"));
            self.assert_true(self.graph.find_path("Z", "A").is_none());
            self.assert_true(self.graph.find_path("A", "Z").is_none());
        }
    }

    // Loops

    fn test_node_has_no_loop_of_its_own(&mut self) {
        self.graph.add_node("A");
        self.graph.add_edge("B", "C");
        for v in ["A", "B", "C"] {
            self.assert_true(!self.graph.has_edge(v, v));
        }
    }

    fn test_loop_creates_its_node(&mut self) {
        self.graph.add_edge("A", "A");
        self.assert_true(self.graph.has_node("A") && self.graph.has_edge("A", "A"));
    }

    fn test_loop_creates_its_node_once(&mut self) {
        self.graph.add_edge("A", "A");
        self.must_remove_node("A");
        self.assert_true(!self.graph.has_node("A") && !self.graph.has_edge("A", "A"));
    }

    fn test_loop_sits_beside_other_edges(&mut self) {
        self.add_chain(&["A", "B", "B", "C"]);
        self.assert_true(self.graph.has_edge("B", "B"));
        self.assert_true(self.graph.has_edge("B", "A") && self.graph.has_edge("B", "C"));
    }

    fn test_adding_a_node_again_keeps_its_loop(&mut self) {
        self.graph.add_edge("A", "A");
        self.graph.add_node("A");
        self.assert_true(self.graph.has_edge("A", "A"));
    }

    fn test_removing_a_loop_keeps_its_node(&mut self) {
        self.graph.add_edge("A", "A");
        self.must_remove_edge("A", "A");
        self.assert_true(self.graph.has_node("A") && !self.graph.has_edge("A", "A"));
    }

    fn test_removing_a_loop_keeps_other_edges(&mut self) {
        self.add_chain(&["A", "B", "B", "C"]);
        self.must_remove_edge("B", "B");
        self.assert_true(self.graph.has_edge("B", "A") && self.graph.has_edge("B", "C"));
    }

    fn test_loop_added_twice_is_stored_once(&mut self) {
        self.add_chain(&["A", "A", "A"]);
        self.must_remove_edge("A", "A");
        self.assert_true(self.graph.remove_edge("A", "A").is_err());
    }

    fn test_removing_an_absent_loop_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "A").is_err());
        self.assert_true(self.graph.remove_edge("Z", "Z").is_err());
    }

    fn test_removing_an_edge_keeps_loops_at_its_ends(&mut self) {
        self.add_chain(&["A", "A", "B", "B"]);
        self.must_remove_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "A") && self.graph.has_edge("B", "B"));
    }

    fn test_removing_a_node_keeps_the_loop_of_a_neighbour(&mut self) {
        self.add_chain(&["A", "B", "B"]);
        self.must_remove_node("A");
        self.assert_true(self.graph.has_edge("B", "B"));
    }

    fn test_node_with_a_loop_takes_all_its_edges_with_it(&mut self) {
        self.add_chain(&["A", "B", "B", "C"]);
        self.must_remove_node("B");
        self.graph.add_node("B");
        for v in ["A", "B", "C"] {
            self.assert_true(!self.graph.has_edge(v, "B") && !self.graph.has_edge("B", v));
        }
    }

    fn test_path_skips_loops(&mut self) {
        self.add_chain(&["A", "A", "B", "B", "C", "C"]);
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
        self.assert_true(self.graph.find_path("C", "A") == Some(vec!["C", "B", "A"]));
    }

    fn test_loops_join_nothing(&mut self) {
        self.graph.add_edge("A", "A");
        self.graph.add_edge("B", "B");
        self.assert_true(!self.graph.has_edge("A", "B"));
        self.assert_true(self.graph.find_path("A", "B").is_none());
    }

    // remove_edge

    fn test_removed_edge_is_gone_both_ways(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_edge_can_be_removed_from_its_other_end(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("B", "A");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_removing_an_edge_keeps_its_ends(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("B"));
    }

    fn test_removing_an_edge_keeps_the_edges_beside_it(&mut self) {
        self.add_chain(&["A", "B", "C", "D"]);
        self.must_remove_edge("B", "C");
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
        self.assert_true(self.graph.has_edge("C", "D") && self.graph.has_edge("D", "C"));
    }

    fn test_removing_an_edge_twice_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
        self.assert_true(self.graph.remove_edge("B", "A").is_err());
    }

    fn test_removing_an_edge_between_lone_nodes_fails(&mut self) {
        self.add_nodes(&["A", "B"]);
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
    }

    fn test_removing_an_edge_between_indirectly_joined_nodes_fails(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.remove_edge("A", "C").is_err());
    }

    fn test_removing_an_edge_to_an_unknown_node_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_edge("A", "Z").is_err());
        self.assert_true(self.graph.remove_edge("Z", "A").is_err());
    }

    fn test_failed_edge_removal_creates_no_node(&mut self) {
        self.graph.add_node("A");
        for (u, v) in [("A", "Z"), ("Z", "A"), ("Y", "Z")] {
            self.assert_true(self.graph.remove_edge(u, v).is_err());
            self.assert_true(!self.graph.has_node("Y") && !self.graph.has_node("Z"));
        }
    }

    fn test_failed_edge_removal_changes_nothing(&self) {
        let absent = [
            (0, 2),
            (2, 0),
            (1, 1),
            (1, 3),
            (3, 1),
            (0, 4),
            (4, 0),
            (3, 4),
            (4, 3),
        ];
        for (u, v) in absent {
            let mut graph = Checked::from_edges([(0, 1), (1, 2), (2, 2)]);
            graph.add_node(3);
            graph.remove_edge(&u, &v);
            graph.check_everything(0..5);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_edge_can_be_added_after_a_failed_removal(&mut self) {
        self.add_nodes(&["A", "B"]);
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_edge("A", "B"));
    }

    fn test_removed_edge_can_be_added_again(&mut self) {
        for (u, v) in [("A", "B"), ("A", "B"), ("B", "A")] {
            self.graph.add_edge(u, v);
            self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
            self.must_remove_edge("A", "B");
        }
    }

    fn test_removed_edge_stays_gone_as_the_graph_grows(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.add_nodes(&["A", "B"]);
        self.add_chain(&["A", "C", "B"]);
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_any_two_edges_of_a_node_can_be_removed(&self) {
        for (first, second) in pairs(1..6) {
            let mut graph = Checked::from_edges(star(6));
            graph.remove_edge(&0, &first);
            graph.remove_edge(&second, &0);
            graph.check_everything(0..6);
            self.assert_true(graph.mistake.is_none());
        }
    }

    // remove_node

    fn test_removed_node_is_gone(&mut self) {
        self.graph.add_node("A");
        self.must_remove_node("A");
        self.assert_true(!self.graph.has_node("A"));
    }

    fn test_removed_node_with_edges_is_gone(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.assert_true(!self.graph.has_node("B"));
    }

    fn test_removing_a_node_keeps_other_lone_nodes(&mut self) {
        self.add_nodes(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("C"));
    }

    fn test_removing_a_node_keeps_its_neighbours(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("C"));
    }

    fn test_removing_a_node_removes_its_edges(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        for v in ["A", "C"] {
            self.assert_true(!self.graph.has_edge(v, "B") && !self.graph.has_edge("B", v));
        }
    }

    fn test_removing_a_node_keeps_edges_between_its_neighbours(&mut self) {
        self.add_chain(&["A", "B", "C", "A"]);
        self.must_remove_node("B");
        self.assert_true(self.graph.has_edge("A", "C") && self.graph.has_edge("C", "A"));
    }

    fn test_removing_a_node_does_not_join_its_neighbours(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.assert_true(!self.graph.has_edge("A", "C"));
    }

    fn test_removing_an_unknown_node_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.remove_node("Z").is_err());
    }

    fn test_removing_a_node_twice_fails(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_node("A");
        self.assert_true(self.graph.remove_node("A").is_err());
    }

    fn test_failed_node_removal_changes_nothing(&self) {
        let mut graph = Checked::from_edges([(0, 1), (1, 2), (2, 2)]);
        graph.add_node(3);
        graph.remove_node(&4);
        graph.check_everything(0..5);
        self.assert_true(graph.mistake.is_none());
    }

    fn test_node_can_be_added_after_a_failed_removal(&mut self) {
        self.assert_true(self.graph.remove_node("A").is_err());
        self.graph.add_node("A");
        self.assert_true(self.graph.has_node("A"));
    }

    fn test_removing_an_edge_of_a_removed_node_fails(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.assert_true(self.graph.remove_edge("A", "B").is_err());
        self.assert_true(self.graph.remove_edge("B", "C").is_err());
    }

    fn test_both_ends_of_an_edge_can_be_removed(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_node("A");
        self.must_remove_node("B");
        self.assert_true(!self.graph.has_node("A") && !self.graph.has_node("B"));
    }

    fn test_node_can_be_removed_after_its_edges(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_edge("A", "B");
        self.must_remove_node("A");
        self.assert_true(!self.graph.has_node("A") && self.graph.has_node("B"));
    }

    fn test_removed_node_comes_back_without_edges(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.graph.add_node("B");
        self.assert_true(self.graph.has_node("B"));
        for v in ["A", "C"] {
            self.assert_true(!self.graph.has_edge(v, "B") && !self.graph.has_edge("B", v));
        }
    }

    fn test_edge_brings_back_a_removed_node_without_its_other_edges(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.has_node("B"));
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "A"));
        self.assert_true(!self.graph.has_edge("B", "C") && !self.graph.has_edge("C", "B"));
    }

    fn test_edge_added_twice_goes_with_its_node(&mut self) {
        self.add_chain(&["A", "B", "A", "B"]);
        self.must_remove_node("B");
        self.graph.add_node("B");
        self.assert_true(!self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "A"));
    }

    fn test_new_node_inherits_nothing_from_a_removed_one(&self) {
        for removed in 0..4 {
            let mut graph = Checked::from_edges(chain(4).chain([(removed, removed)]));
            graph.remove_node(&removed);
            graph.add_node(4);
            graph.check_everything(0..5);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_nodes_added_after_removals_stay_distinct(&self) {
        for (first, second) in pairs(0..5) {
            let mut graph = Checked::from_edges(chain(5));
            graph.remove_node(&first);
            graph.remove_node(&second);
            graph.add_edge(5, 6);
            graph.add_edge(7, first);
            graph.check_everything(0..8);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_any_two_nodes_can_be_removed_without_disturbing_the_rest(&self) {
        for (first, second) in pairs(0..6) {
            let mut graph = Checked::from_edges(ring(6).chain([(1, 4), (5, 5)]));
            graph.remove_node(&first);
            graph.remove_node(&second);
            graph.check_everything(0..6);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_emptied_graph_works_like_a_new_one(&self) {
        let mut graph = Checked::from_edges(ring(4));
        (0..4).for_each(|v| graph.remove_node(&v));
        graph.check_everything(0..5);
        graph.add_edge(3, 1);
        graph.add_edge(4, 0);
        graph.check_everything(0..5);
        self.assert_true(graph.mistake.is_none());
    }

    // find_path

    fn test_path_along_one_edge(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("A", "B") == Some(vec!["A", "B"]));
    }

    fn test_path_lists_every_node_in_order(&mut self) {
        self.add_chain(&["C", "A", "E", "B", "D"]);
        self.assert_true(self.graph.find_path("C", "D") == Some(vec!["C", "A", "E", "B", "D"]));
    }

    fn test_path_runs_against_the_order_of_adding(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("C", "A") == Some(vec!["C", "B", "A"]));
    }

    fn test_path_starts_and_stops_inside_a_chain(&mut self) {
        self.add_chain(&["A", "B", "C", "D", "E"]);
        self.assert_true(self.graph.find_path("B", "D") == Some(vec!["B", "C", "D"]));
    }

    fn test_path_crosses_an_edge_that_joined_two_parts(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("D", "C");
        self.graph.add_edge("C", "B");
        self.assert_true(self.graph.find_path("A", "D") == Some(vec!["A", "B", "C", "D"]));
    }

    fn test_path_leaves_out_dead_ends(&mut self) {
        let arms = [["A", "B", "C"], ["A", "D", "E"], ["A", "F", "G"]];
        arms.iter().for_each(|arm| self.add_chain(arm));
        for arm in arms {
            self.assert_true(self.graph.find_path("A", arm[2]) == Some(arm.to_vec()));
        }
    }

    fn test_no_path_between_lone_nodes(&mut self) {
        self.add_nodes(&["A", "B"]);
        self.assert_true(self.graph.find_path("A", "B").is_none());
    }

    fn test_no_path_to_or_from_a_lone_node(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_node("C");
        self.assert_true(self.graph.find_path("A", "C").is_none());
        self.assert_true(self.graph.find_path("C", "A").is_none());
    }

    fn test_no_path_between_separate_edges(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "D");
        self.assert_true(self.graph.find_path("A", "D").is_none());
    }

    fn test_no_path_between_separate_cycles(&mut self) {
        self.add_chain(&["A", "B", "C", "A"]);
        self.add_chain(&["D", "E", "F", "D"]);
        self.assert_true(self.graph.find_path("A", "F").is_none());
    }

    fn test_no_path_from_an_unknown_node(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("Z", "A").is_none());
    }

    fn test_no_path_to_an_unknown_node(&mut self) {
        self.graph.add_edge("A", "B");
        self.assert_true(self.graph.find_path("A", "Z").is_none());
    }

    fn test_no_path_from_an_unknown_node_to_itself(&mut self) {
        self.assert_true(self.graph.find_path("Z", "Z").is_none());
        self.graph.add_node("A");
        self.assert_true(self.graph.find_path("Z", "Z").is_none());
    }

    fn test_no_path_from_a_removed_node_to_itself(&mut self) {
        self.graph.add_edge("A", "B");
        self.must_remove_node("A");
        self.assert_true(self.graph.find_path("A", "A").is_none());
    }

    fn test_lone_node_has_a_path_to_itself(&mut self) {
        self.graph.add_node("A");
        let path = self.graph.find_path("A", "A");
        self.assert_true(path == Some(vec!["A"]) || path == Some(vec![]));
    }

    fn test_path_to_itself_does_not_go_round_a_cycle(&mut self) {
        self.add_chain(&["A", "B", "C", "A"]);
        let path = self.graph.find_path("A", "A");
        self.assert_true(path == Some(vec!["A"]) || path == Some(vec![]));
    }

    fn test_path_to_itself_does_not_go_round_a_loop(&mut self) {
        self.graph.add_edge("A", "A");
        let path = self.graph.find_path("A", "A");
        self.assert_true(path == Some(vec!["A"]) || path == Some(vec![]));
    }

    fn test_paths_in_a_ring(&self) {
        self.check_shape(ring(9));
    }

    fn test_paths_in_a_tree(&self) {
        self.check_shape(tree(31));
    }

    fn test_paths_in_a_complete_graph(&self) {
        self.check_shape(complete(6));
    }

    fn test_paths_in_a_grid(&self) {
        let across = chain(12).filter(|&(_, v)| !v.is_multiple_of(4));
        self.check_shape(across.chain((0..8).map(|v| (v, v + 4))));
    }

    fn test_paths_between_cycles_that_share_a_node(&self) {
        self.check_shape(ring(4).chain([(3, 4), (4, 5), (5, 3), (5, 6), (0, 7)]));
    }

    fn test_paths_between_cycles_joined_by_a_bridge(&self) {
        self.check_shape(ring(3).chain([(2, 3), (3, 4), (4, 5), (5, 6), (6, 4)]));
    }

    // Answers follow the changes made since they were last given.

    fn test_search_can_be_repeated(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        for _ in 0..2 {
            self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
            self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
            self.assert_true(self.graph.find_path("C", "A") == Some(vec!["C", "B", "A"]));
        }
    }

    fn test_search_leaves_the_edges_alone(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C").is_some());
        self.assert_true(self.graph.has_edge("A", "B") && self.graph.has_edge("B", "C"));
        self.assert_true(!self.graph.has_edge("A", "C"));
    }

    fn test_failed_search_does_not_spoil_the_next(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.graph.add_node("D");
        self.assert_true(self.graph.find_path("A", "D").is_none());
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
    }

    fn test_path_appears_with_a_new_edge(&mut self) {
        self.graph.add_edge("A", "B");
        self.graph.add_edge("C", "D");
        self.assert_true(self.graph.find_path("A", "D").is_none());
        self.graph.add_edge("B", "C");
        self.assert_true(self.graph.find_path("A", "D") == Some(vec!["A", "B", "C", "D"]));
    }

    fn test_path_goes_with_a_removed_edge(&mut self) {
        self.add_chain(&["A", "B", "C", "D"]);
        self.assert_true(self.graph.find_path("A", "D").is_some());
        self.must_remove_edge("B", "C");
        self.assert_true(self.graph.find_path("A", "D").is_none());
        self.assert_true(self.graph.find_path("D", "A").is_none());
    }

    fn test_path_goes_with_a_removed_node(&mut self) {
        self.add_chain(&["A", "B", "C", "D", "E"]);
        self.assert_true(self.graph.find_path("A", "E").is_some());
        self.must_remove_node("C");
        self.assert_true(self.graph.find_path("A", "E").is_none());
        self.assert_true(self.graph.find_path("E", "A").is_none());
    }

    fn test_path_goes_with_a_removed_end(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C").is_some());
        self.must_remove_node("C");
        self.assert_true(self.graph.find_path("A", "C").is_none());
        self.assert_true(self.graph.find_path("C", "A").is_none());
    }

    fn test_path_does_not_come_back_with_a_node(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.must_remove_node("B");
        self.graph.add_node("B");
        self.assert_true(self.graph.find_path("A", "B").is_none());
        self.assert_true(self.graph.find_path("A", "C").is_none());
    }

    fn test_edge_is_forgotten_when_a_node_takes_the_place_of_its_end(&self) {
        for (removed, added) in pairs(0..3).filter(|&(removed, _)| removed != 2) {
            let mut graph = Checked::from_edges([(0, 1)]);
            graph.check_edge_from(&0, &1);
            graph.check_path(&0, &1);
            graph.remove_node(&removed);
            graph.add_node(added);
            let (u, v) = if removed == 0 { (added, 1) } else { (0, added) };
            graph.check_edge_from(&u, &v);
            graph.check_path(&u, &v);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_path_follows_an_edge_that_moved(&mut self) {
        // The counts of nodes and edges end as they began, which fools a cache keyed on them.
        self.add_chain(&["A", "B", "C"]);
        self.assert_true(self.graph.find_path("A", "C").is_some());
        self.must_remove_edge("B", "C");
        self.graph.add_edge("A", "C");
        self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "C"]));
    }

    fn test_path_goes_round_any_removed_edge(&self) {
        for (u, v) in ring(5) {
            let mut graph = Checked::from_edges(ring(5));
            graph.check_everything(0..5);
            graph.remove_edge(&u, &v);
            graph.check_everything(0..5);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_path_goes_round_any_removed_node(&self) {
        for v in 0..6 {
            let mut graph = Checked::from_edges(ring(6));
            graph.check_everything(0..6);
            graph.remove_node(&v);
            graph.check_everything(0..6);
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_each_answer_follows_each_change(&self) {
        // One question at a time, asked just before and just after, finds a cache of one entry.
        let questions: [fn(&mut Checked<u32>); 5] = [
            |graph| graph.check_node(&1),
            |graph| graph.check_edge_from(&0, &1),
            |graph| graph.check_edge_from(&1, &0),
            |graph| graph.check_path(&0, &1),
            |graph| graph.check_path(&1, &1),
        ];
        let changes: [fn(&mut Checked<u32>); 8] = [
            |graph| graph.add_node(1),
            |graph| graph.add_edge(0, 1),
            |graph| graph.remove_edge(&0, &1),
            |graph| graph.add_edge(1, 0),
            |graph| graph.remove_edge(&1, &0),
            |graph| graph.add_edge(0, 1),
            |graph| graph.remove_node(&1),
            |graph| graph.add_edge(0, 1),
        ];
        for ask in questions {
            let mut graph = Checked::new();
            ask(&mut graph);
            for change in changes {
                change(&mut graph);
                ask(&mut graph);
            }
            self.assert_true(graph.mistake.is_none());
        }
    }

    // Labels are told apart by `Eq`, and by nothing else.

    fn test_labels_that_differ_in_case(&self) {
        self.check_labels(&["ab", "AB", "Ab", "aB", "é", "É"]);
    }

    fn test_labels_that_differ_in_whitespace(&self) {
        self.check_labels(&["", " ", "a", "a ", " a", "a\n", "a\0"]);
    }

    fn test_labels_that_run_together(&self) {
        self.check_labels(&["a", "bc", "x", "ab", "c", "a-b", "b-c"]);
    }

    fn test_labels_with_a_long_shared_part(&self) {
        let shared = "x".repeat(300);
        self.check_labels(&[
            format!("{shared}a"),
            format!("{shared}b"),
            format!("a{shared}"),
            format!("b{shared}"),
            shared,
        ]);
    }

    fn test_labels_at_the_ends_of_the_integers(&self) {
        self.check_labels(&[0, -1, 1, i64::MIN, i64::MAX]);
        self.check_labels(&[usize::MAX, 0, 1, usize::MAX - 1]);
    }

    fn test_labels_that_differ_only_in_high_bits(&self) {
        self.check_labels(&[0_u128, 1 << 8, 1 << 16, 1 << 32, 1 << 64, 1 << 127]);
    }

    fn test_labels_made_of_parts(&self) {
        self.check_labels(&[(0, 0), (0, 1), (1, 0), (1, 1)]);
        self.check_labels(&[None, Some(vec![]), Some(vec![0]), Some(vec![0, 0])]);
    }

    fn test_labels_that_all_hash_alike(&self) {
        self.check_labels(&[0, 1, 2, 3, 4, 5].map(Colliding));
    }

    fn test_label_that_takes_no_space(&self) {
        self.check_labels(&[()]);
    }

    fn test_equal_labels_are_one_node(&self) {
        let mut graph = Graph::new();
        graph.add_edge(Caseless("a"), Caseless("b"));
        graph.add_edge(Caseless("B"), Caseless("c"));
        let path = graph.find_path(&Caseless("A"), &Caseless("C"));
        self.assert_true(path == Some(["a", "b", "c"].map(Caseless).to_vec()));
        self.assert_true(graph.remove_node(&Caseless("B")).is_ok());
        self.assert_true(!graph.has_node(&Caseless("b")));
    }

    fn test_string_labels_are_found_by_str(&self) {
        let mut graph = Graph::new();
        graph.add_edge("A".to_string(), "B".to_string());
        self.assert_true(graph.has_node("A") && graph.has_edge("B", "A"));
        self.assert_true(graph.find_path("A", "B") == Some(vec!["A".to_string(), "B".to_string()]));
        self.assert_true(graph.remove_edge("A", "B").is_ok());
        self.assert_true(graph.remove_node("A").is_ok());
    }

    fn test_vector_labels_are_found_by_slice(&self) {
        let (short, long): (&[u8], &[u8]) = (&[1], &[1, 2]);
        let mut graph = Graph::new();
        graph.add_edge(short.to_vec(), long.to_vec());
        self.assert_true(graph.has_edge(long, short));
        self.assert_true(graph.remove_node(short).is_ok());
        self.assert_true(graph.has_node(long) && !graph.has_node(short));
    }

    // Size: nothing changes past a threshold.

    fn test_many_nodes_are_all_kept(&self) {
        let mut graph = Checked::new();
        for v in 0..LIMIT {
            graph.check_node(&v);
            graph.add_node(v);
            graph.check_node(&v);
        }
        (0..LIMIT + 100).for_each(|v| graph.check_node(&v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_many_nodes_can_be_removed(&self) {
        let mut graph = Checked::new();
        (0..LIMIT).for_each(|v| graph.add_node(v));
        for v in scattered(LIMIT) {
            graph.remove_node(&v);
            graph.check_node(&v);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_many_edges_are_all_kept(&self) {
        let mut graph = Checked::from_edges(complete(63));
        pairs(0..64).for_each(|(u, v)| graph.check_edge_from(&u, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_many_edges_can_be_removed(&self) {
        let mut graph = Checked::from_edges(complete(63));
        for (u, v) in complete(63) {
            graph.remove_edge(&v, &u);
            graph.check_edge(&u, &v);
        }
        (0..63).for_each(|v| graph.check_node(&v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_removing_nodes_from_a_dense_graph_keeps_the_other_edges(&self) {
        let mut graph = Checked::from_edges(complete(40));
        for v in (0..40).step_by(3) {
            graph.remove_node(&v);
            graph.add_node(v);
        }
        pairs(0..40).for_each(|(u, v)| graph.check_edge_from(&u, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_large_graph_invents_no_edges(&self) {
        // An id that is cut to a few bits confuses nodes a power of two apart.
        let mut graph = Checked::from_edges(chain(1_100));
        for v in 0..1_100 {
            graph.check_edge(&0, &v);
            graph.check_edge(&v, &1_099);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_hub_keeps_all_its_edges(&self) {
        let mut graph = Checked::from_edges(star(LIMIT));
        (0..LIMIT).for_each(|v| graph.check_edge(&0, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_hub_keeps_edges_added_from_its_leaves(&self) {
        let mut graph = Checked::from_edges(star(LIMIT).map(|(hub, leaf)| (leaf, hub)));
        (0..LIMIT).for_each(|v| graph.check_edge(&0, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_edges_of_a_hub_can_be_removed_from_either_end(&self) {
        let mut graph = Checked::from_edges(star(LIMIT));
        for (i, leaf) in scattered(LIMIT).enumerate() {
            let (u, v) = if i.is_multiple_of(2) {
                (0, leaf)
            } else {
                (leaf, 0)
            };
            graph.remove_edge(&u, &v);
            graph.check_edge(&u, &v);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_hub_stores_a_repeated_edge_once(&self) {
        let repeats = star(300).map(|(hub, leaf)| (leaf, hub));
        let mut graph = Checked::from_edges(star(300).chain(repeats).chain(star(300)));
        for leaf in 1..300 {
            graph.remove_edge(&0, &leaf);
            graph.check_edge(&0, &leaf);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_large_hub_survives_being_added_again(&self) {
        let mut graph = Checked::from_edges(star(1_100));
        (0..1_100).for_each(|v| graph.add_node(v));
        (0..1_100).for_each(|v| graph.check_edge(&0, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_hub_can_lose_its_leaves_one_by_one(&self) {
        let mut graph = Checked::from_edges(star(600));
        for leaf in scattered(600).filter(|&v| v != 0) {
            graph.check_edge(&0, &leaf);
            graph.remove_node(&leaf);
            graph.add_node(leaf);
            graph.check_edge(&0, &leaf);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_removing_a_hub_removes_all_its_edges(&self) {
        let mut graph = Checked::from_edges(star(LIMIT - 1));
        graph.remove_node(&0);
        graph.add_node(0);
        for v in 0..LIMIT {
            graph.check_node(&v);
            graph.check_edge(&v, &0);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_hubs_of_each_small_degree_work(&self) {
        for size in 2..36 {
            let mut graph = Checked::from_edges(star(size));
            graph.add_node(0);
            graph.remove_edge(&0, &(size / 2));
            (0..size).for_each(|v| graph.check_edge(&0, &v));
            graph.remove_node(&0);
            graph.add_node(0);
            (0..size).for_each(|v| graph.check_edge(&0, &v));
            self.assert_true(graph.mistake.is_none());
        }
    }

    fn test_path_leaves_a_hub_by_any_edge(&self) {
        let feet = (1..=130).map(|leg| (leg, leg + 130));
        let mut graph = Checked::from_edges(star(131).chain(feet));
        (132..=260).for_each(|foot| graph.check_path(&131, &foot));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_path_crosses_a_large_hub(&self) {
        let mut graph = Checked::from_edges(star(LIMIT));
        for leaf in [2, LIMIT / 2, LIMIT - 1] {
            graph.check_path(&1, &leaf);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_paths_of_each_small_length(&self) {
        let mut graph = Checked::from_edges(chain(140));
        (0..140).for_each(|v| graph.check_path(&0, &v));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_path_along_a_long_chain(&self) {
        let mut graph = Checked::from_edges(chain(LIMIT));
        graph.check_path(&0, &(LIMIT - 1));
        graph.check_path(&(LIMIT - 1), &0);
        self.assert_true(graph.mistake.is_none());
    }

    fn test_no_path_across_a_cut_in_a_long_chain(&self) {
        let mut graph = Checked::from_edges(chain(LIMIT));
        graph.remove_edge(&1_500, &1_501);
        graph.check_path(&0, &(LIMIT - 1));
        self.assert_true(graph.mistake.is_none());
    }

    fn test_path_round_a_long_ring(&self) {
        let mut graph = Checked::from_edges(ring(600));
        graph.check_path(&0, &300);
        graph.remove_node(&1);
        graph.check_path(&0, &2);
        self.assert_true(graph.mistake.is_none());
    }

    fn test_paths_in_a_large_tree(&self) {
        let mut graph = Checked::from_edges(tree(1_023));
        for leaf in [512, 700, 767, 768, 1_022] {
            graph.check_path(&511, &leaf);
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_many_separate_parts_stay_separate(&self) {
        let mut graph = Checked::from_edges(chain(600).step_by(2));
        for v in 0..600 {
            graph.check_path(&0, &v);
            graph.check_path(&v, &(v + 1));
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_removing_most_nodes_leaves_the_rest_intact(&self) {
        // An implementation may tidy its storage once most of it is unused.
        let mut graph = Checked::from_edges(chain(600).chain([(99, 599), (299, 99), (399, 399)]));
        for v in (0..600).filter(|v| v % 100 != 99) {
            graph.remove_node(&v);
        }
        graph.add_edge(0, 299);
        graph.check_everything([0, 1, 99, 199, 299, 399, 499, 598, 599]);
        self.assert_true(graph.mistake.is_none());
    }

    // Repetition: no counter runs out.

    fn test_edge_added_many_times_is_removed_once(&mut self) {
        for _ in 0..300 {
            self.graph.add_node("A");
            self.graph.add_edge("A", "B");
        }
        self.must_remove_edge("A", "B");
        self.assert_true(!self.graph.has_edge("A", "B"));
    }

    fn test_edge_can_come_and_go_many_times(&mut self) {
        for _ in 0..1_100 {
            self.graph.add_edge("A", "B");
            self.assert_true(self.graph.has_edge("B", "A"));
            self.must_remove_edge("A", "B");
            self.assert_true(!self.graph.has_edge("B", "A"));
        }
    }

    fn test_node_can_come_and_go_many_times(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        for _ in 0..1_100 {
            self.must_remove_node("C");
            self.graph.add_node("C");
            self.assert_true(self.graph.has_edge("A", "B") && !self.graph.has_edge("B", "C"));
        }
    }

    fn test_chain_can_grow_at_one_end_and_shrink_at_the_other(&self) {
        let mut graph = Checked::from_edges(chain(4));
        for tail in 0..600 {
            graph.add_edge(tail + 3, tail + 4);
            graph.remove_node(&tail);
            graph.check_edge(&tail, &(tail + 1));
            graph.check_path(&(tail + 1), &(tail + 4));
        }
        self.assert_true(graph.mistake.is_none());
    }

    fn test_search_is_unaffected_by_many_searches_elsewhere(&mut self) {
        self.add_chain(&["A", "B", "C"]);
        self.add_chain(&["X", "Y", "Z"]);
        for searches_between in [254, 255, 256, 0] {
            self.assert_true(self.graph.find_path("A", "C") == Some(vec!["A", "B", "C"]));
            for _ in 0..searches_between {
                self.assert_true(self.graph.find_path("X", "Z").is_some());
            }
        }
    }

    // Sequences that nobody thought of.

    fn test_every_graph_on_five_nodes(&self) {
        self.check_every_subset(&complete(5).collect::<Vec<_>>(), 5);
    }

    fn test_every_graph_on_three_nodes_with_loops(&self) {
        self.check_every_subset(&[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)], 3);
    }

    fn test_random_changes_to_three_nodes(&self) {
        self.check_random_changes(&[0, 1, 2], 1);
    }

    fn test_random_changes_to_six_nodes(&self) {
        self.check_random_changes(&["A", "B", "C", "D", "E", "F"], 1);
    }

    fn test_random_changes_with_few_questions_between(&self) {
        // A question may repair what a lazy implementation left undone.
        self.check_random_changes(&[0, 1, 2, 3, 4, 5, 6], 7);
    }

    fn test_random_changes_to_many_nodes(&self) {
        self.check_random_changes(&Vec::from_iter(0..24), 100);
    }

    fn test_random_changes_to_nodes_that_all_hash_alike(&self) {
        self.check_random_changes(&[0, 1, 2, 3, 4].map(Colliding), 3);
    }

    fn test_random_changes_to_two_graphs_in_turn(&self) {
        let mut random = Random(2);
        let mut graphs = [Checked::new(), Checked::new()];
        for turn in 0..400 {
            graphs[turn % 2].change_at_random(&[0, 1, 2, 3], &mut random);
            graphs
                .iter_mut()
                .for_each(|graph| graph.check_everything(0..4));
        }
        for graph in graphs {
            self.assert_true(graph.mistake.is_none());
        }
    }

    // Shared steps. They sit in this block so that a failed check shows the mistake.

    /// Asks every question about the graph with these edges.
    fn check_shape(&self, edges: impl Iterator<Item = (u32, u32)>) {
        let mut graph = Checked::from_edges(edges);
        let nodes: Vec<u32> = graph.model.keys().copied().collect();
        graph.check_everything(nodes);
        self.assert_true(graph.mistake.is_none());
    }

    /// Adds `labels`, joins them in a chain and takes it apart, asking everything at each step.
    fn check_labels<T: Label>(&self, labels: &[T]) {
        let mut graph = Checked::new();
        for v in labels {
            graph.check_everything(labels.to_vec());
            graph.remove_node(v);
            graph.add_node(v.clone());
        }
        for hop in labels.windows(2) {
            graph.remove_edge(&hop[0], &hop[1]);
            graph.add_edge(hop[0].clone(), hop[1].clone());
            graph.check_everything(labels.to_vec());
        }
        for (i, v) in labels.iter().enumerate().rev() {
            graph.remove_edge(v, &labels[i / 2]);
            graph.check_everything(labels.to_vec());
            graph.remove_node(v);
            graph.check_everything(labels.to_vec());
        }
        self.assert_true(graph.mistake.is_none());
    }

    /// Takes one graph through every subset of `edges` by a Gray code, one change at a time.
    fn check_every_subset(&self, edges: &[(u32, u32)], size: u32) {
        let mut graph = Checked::new();
        for step in 1..1_u32 << edges.len() {
            let (u, v) = edges[step.trailing_zeros() as usize];
            if graph.should_have_edge(&u, &v) {
                graph.remove_edge(&u, &v);
            } else {
                graph.add_edge(u, v);
            }
            graph.check_everything(0..size);
        }
        self.assert_true(graph.mistake.is_none());
    }

    /// Makes seeded random changes, asking everything after each `interval` of them.
    fn check_random_changes<T: Label>(&self, labels: &[T], interval: usize) {
        let mut random = Random(labels.len() as u64);
        let mut graph = Checked::new();
        for step in 1..=900_usize {
            graph.change_at_random(labels, &mut random);
            if step.is_multiple_of(interval) {
                graph.check_everything(labels.to_vec());
            }
        }
        self.assert_true(graph.mistake.is_none());
    }
}

impl GraphTest {
    fn add_nodes(&mut self, nodes: &[&'static str]) {
        for &v in nodes {
            self.graph.add_node(v);
        }
    }

    /// Adds an edge from each of `nodes` to the next.
    fn add_chain(&mut self, nodes: &[&'static str]) {
        for hop in nodes.windows(2) {
            self.graph.add_edge(hop[0], hop[1]);
        }
    }

    #[track_caller]
    fn must_remove_node(&mut self, v: &'static str) {
        let removal = self.graph.remove_node(v);
        self.assert_true(removal.is_ok());
    }

    #[track_caller]
    fn must_remove_edge(&mut self, u: &'static str, v: &'static str) {
        let removal = self.graph.remove_edge(u, v);
        self.assert_true(removal.is_ok());
    }
}

/// What `Checked` needs of a label: `Ord` for its model and `Debug` for its messages.
trait Label: Clone + Debug + Hash + Ord {}

impl<T: Clone + Debug + Hash + Ord> Label for T {}

/// A graph beside a simple model of it. Each change goes to both, and each answer is compared.
struct Checked<T: Label> {
    graph: Graph<T>,
    /// Each node with its neighbours.
    model: BTreeMap<T, BTreeSet<T>>,
    /// The first wrong answer, in words.
    mistake: Option<String>,
}

impl<T: Label> Checked<T> {
    fn new() -> Self {
        Self {
            graph: Graph::new(),
            model: BTreeMap::new(),
            mistake: None,
        }
    }

    fn from_edges(edges: impl IntoIterator<Item = (T, T)>) -> Self {
        let mut checked = Self::new();
        for (u, v) in edges {
            checked.add_edge(u, v);
        }
        checked
    }

    fn add_node(&mut self, v: T) {
        self.model.entry(v.clone()).or_default();
        self.graph.add_node(v);
    }

    fn add_edge(&mut self, u: T, v: T) {
        self.model.entry(u.clone()).or_default().insert(v.clone());
        self.model.entry(v.clone()).or_default().insert(u.clone());
        self.graph.add_edge(u, v);
    }

    fn remove_node(&mut self, v: &T) {
        let expected = self.model.contains_key(v);
        for neighbour in self.model.remove(v).unwrap_or_default() {
            self.unlink(&neighbour, v);
        }
        if self.graph.remove_node(v).is_ok() != expected {
            self.report(format!("remove_node({v:?}).is_ok() should be {expected}"));
        }
    }

    fn remove_edge(&mut self, u: &T, v: &T) {
        let expected = self.should_have_edge(u, v);
        self.unlink(u, v);
        self.unlink(v, u);
        if self.graph.remove_edge(u, v).is_ok() != expected {
            self.report(format!(
                "remove_edge({u:?}, {v:?}).is_ok() should be {expected}"
            ));
        }
    }

    fn change_at_random(&mut self, labels: &[T], random: &mut Random) {
        let u = &labels[random.below(labels.len())];
        let v = &labels[random.below(labels.len())];
        match random.below(10) {
            0 => self.add_node(u.clone()),
            1..=4 => self.add_edge(u.clone(), v.clone()),
            5 | 6 => self.remove_node(u),
            7 => self.remove_edge(u, v),
            // In a sparse graph a random pair is seldom an edge, so aim at a real one.
            _ => {
                let neighbour = self.model.get(u).and_then(|set| set.range(v..).next());
                self.remove_edge(u, &neighbour.unwrap_or(v).clone());
            }
        }
    }

    fn check_node(&mut self, v: &T) {
        let expected = self.model.contains_key(v);
        if self.graph.has_node(v) != expected {
            self.report(format!("has_node({v:?}) should be {expected}"));
        }
    }

    /// Asks about the edge from both ends.
    fn check_edge(&mut self, u: &T, v: &T) {
        self.check_edge_from(u, v);
        self.check_edge_from(v, u);
    }

    fn check_edge_from(&mut self, u: &T, v: &T) {
        let expected = self.should_have_edge(u, v);
        if self.graph.has_edge(u, v) != expected {
            self.report(format!("has_edge({u:?}, {v:?}) should be {expected}"));
        }
    }

    fn check_path(&mut self, from: &T, to: &T) {
        let path = self.graph.find_path(from, to);
        let fault = match &path {
            None => self.should_have_path(from, to).then_some("misses a path"),
            Some(path) => self.fault_in(path, from, to),
        };
        if let Some(fault) = fault {
            self.report(format!("find_path({from:?}, {to:?}) {fault}: {path:?}"));
        }
    }

    /// Asks about each of `labels`, and about the edge and the path between each pair.
    fn check_everything(&mut self, labels: impl IntoIterator<Item = T>) {
        let labels = Vec::from_iter(labels);
        for u in &labels {
            self.check_node(u);
            for v in &labels {
                self.check_edge_from(u, v);
                self.check_path(u, v);
            }
        }
    }

    /// Says how `path` breaks the contract, if it does.
    fn fault_in(&self, path: &[T], from: &T, to: &T) -> Option<&'static str> {
        if !self.model.contains_key(from) || !self.model.contains_key(to) {
            Some("has an end that is not a node")
        } else if path.is_empty() && from == to {
            None
        } else if path.first() != Some(from) || path.last() != Some(to) {
            Some("has the wrong ends")
        } else if !path
            .windows(2)
            .all(|hop| self.should_have_edge(&hop[0], &hop[1]))
        {
            Some("takes a step that is not an edge")
        } else if BTreeSet::from_iter(path).len() != path.len() {
            Some("repeats a node")
        } else {
            None
        }
    }

    fn should_have_edge(&self, u: &T, v: &T) -> bool {
        self.model.get(u).is_some_and(|set| set.contains(v))
    }

    fn should_have_path(&self, from: &T, to: &T) -> bool {
        if !self.model.contains_key(from) {
            return false;
        }
        let mut reached = BTreeSet::new();
        let mut pending = vec![from];
        while let Some(v) = pending.pop() {
            if reached.insert(v) {
                pending.extend(&self.model[v]);
            }
        }
        reached.contains(to)
    }

    fn unlink(&mut self, u: &T, v: &T) {
        if let Some(neighbours) = self.model.get_mut(u) {
            neighbours.remove(v);
        }
    }

    fn report(&mut self, mistake: String) {
        self.mistake.get_or_insert(mistake);
    }
}

// The edges of some shapes on the nodes `0..size`.

fn chain(size: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..size).map(|v| (v - 1, v))
}

fn ring(size: u32) -> impl Iterator<Item = (u32, u32)> {
    chain(size).chain([(size - 1, 0)])
}

fn star(size: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..size).map(|v| (0, v))
}

fn tree(size: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..size).map(|v| (v, (v - 1) / 2))
}

fn complete(size: u32) -> impl Iterator<Item = (u32, u32)> {
    pairs(0..size).filter(|(u, v)| u < v)
}

/// Every ordered pair from `range`, including each number with itself.
fn pairs(range: Range<u32>) -> impl Iterator<Item = (u32, u32)> {
    range
        .clone()
        .flat_map(move |u| range.clone().map(move |v| (u, v)))
}

/// The numbers `0..size`, out of order. The stride is a prime above `LIMIT`, so none repeats.
fn scattered(size: u32) -> impl Iterator<Item = u32> {
    (0..size).map(move |i| i * 2_749 % size)
}

/// A linear congruential generator, so that each run makes the same changes.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

/// A label whose values all have one hash, which `Hash` allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Colliding(u32);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u8(0);
    }
}

/// A label that equals its other spellings.
#[derive(Clone, Debug)]
struct Caseless(&'static str);

impl PartialEq for Caseless {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Eq for Caseless {}

impl Hash for Caseless {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_ascii_lowercase().hash(state);
    }
}
