//! `DigraphTest`: the contract of `Digraph`, on graphs whose answers are known by construction.

use graph::Digraph;
use runit::graphs::{Graphs, KnownGraph, Shape};
use runit::{Source, TestSuite};

/// A recursive search this deep would overflow a test's stack.
const DEEP: usize = 100_000;

#[derive(Default)]
struct DigraphTest {
    graph: Digraph<&'static str>,
}

impl TestSuite for DigraphTest {}

#[runit::suite]
impl DigraphTest {
    fn test_new_graph_is_empty(&self) {
        let graph = Digraph::<&str>::new();
        self.assert_true(!graph.has_node("A") && !graph.has_arc("A", "A") && !graph.has_cycle());
    }

    fn test_arc_adds_its_ends_and_leads_one_way(&mut self) {
        self.graph.add_arc("A", "B");
        self.assert_true(self.graph.has_node("A") && self.graph.has_node("B"));
        self.assert_true(self.graph.has_arc("A", "B") && !self.graph.has_arc("B", "A"));
    }

    fn test_adding_again_changes_nothing(&mut self) {
        self.graph.add_arc("A", "B");
        self.graph.add_arc("A", "B");
        self.graph.add_node("A");
        self.assert_true(format!("{:?}", self.graph) == r#"{"A": ["B"], "B": []}"#);
        self.assert_true(!self.graph.has_cycle());
    }

    fn test_answer_follows_a_later_arc(&mut self) {
        self.graph.add_arc("A", "B");
        self.assert_true(!self.graph.has_cycle());
        self.graph.add_arc("B", "A");
        self.assert_true(self.graph.has_cycle());
    }

    fn test_has_exactly_what_was_added(&self, source: &mut Source) {
        let known = Graphs::new().nodes(..=8).draw(source);
        let graph = build(&known);
        for u in 0..=known.node_count() {
            self.assert_true(graph.has_node(&u) == (u < known.node_count()));
            for v in 0..=known.node_count() {
                self.assert_true(graph.has_arc(&u, &v) == known.arcs().contains(&(u, v)));
            }
        }
    }

    #[cases(500)]
    fn test_has_cycle_gives_the_known_answer(&self, known: KnownGraph) {
        self.assert_true(build(&known).has_cycle() == known.has_cycle());
    }

    #[cases(1)]
    fn test_has_cycle_goes_round_a_long_ring(&self, source: &mut Source) {
        let known = deep(Shape::Ring).cycle(true).draw(source);
        self.assert_true(build(&known).has_cycle());
    }

    fn test_debug_lists_nodes_and_successors_as_they_were_added(&self) {
        let mut graph = Digraph::new();
        (1..9).for_each(|v| graph.add_arc(0, v));
        let leaves: String = (1..9).map(|v| format!(", {v}: []")).collect();
        let expected = format!("{{0: [1, 2, 3, 4, 5, 6, 7, 8]{leaves}}}");
        self.assert_true(format!("{graph:?}") == expected);
    }

    #[cases(1)]
    fn test_has_cycle_does_not_try_every_path(&self, source: &mut Source) {
        let known = deep(Shape::Diamonds).cycle(false).draw(source);
        self.assert_true(!build(&known).has_cycle());
    }
}

fn deep(shape: Shape) -> Graphs {
    Graphs::new().shape(shape).nodes(DEEP..=DEEP)
}

fn build(known: &KnownGraph) -> Digraph<usize> {
    let mut graph = Digraph::new();
    (0..known.node_count()).for_each(|v| graph.add_node(v));
    for &(from, to) in known.arcs() {
        graph.add_arc(from, to);
    }
    graph
}
