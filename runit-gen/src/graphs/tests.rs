//! Checks the graphs against their certificates and against a detector that shares no code.

use std::collections::HashSet;
use std::panic::catch_unwind;

use super::*;
use crate::tape::Tape;

/// Whether some nodes remain after those that no arc enters are removed, again and again.
fn detects_cycle(nodes: usize, arcs: &[Pair]) -> bool {
    let (mut entering, mut heads) = (vec![0; nodes], vec![Vec::new(); nodes]);
    for &(tail, head) in arcs {
        entering[head] += 1;
        heads[tail].push(head);
    }
    let mut free = Vec::from_iter((0..nodes).filter(|&node| entering[node] == 0));
    while let Some(node) = free.pop() {
        for &head in &heads[node] {
            entering[head] -= 1;
            free.extend((entering[head] == 0).then_some(head));
        }
    }
    entering.iter().any(|&count| count > 0)
}

#[track_caller]
fn check(graph: &KnownGraph) {
    let (nodes, arcs, certificate) = (graph.node_count(), graph.arcs(), graph.certificate());
    assert!(certificate.proves(nodes, arcs), "{graph:?}");
    assert_eq!(
        matches!(certificate, Certificate::Cycle(_)),
        graph.has_cycle()
    );
    assert_eq!(detects_cycle(nodes, arcs), graph.has_cycle(), "{graph:?}");
    let mut sorted = arcs.to_vec();
    sorted.sort_unstable();
    assert!(
        sorted.is_sorted_by(|a, b| a < b),
        "an arc repeats in {graph:?}"
    );
}

fn playing(values: Vec<i128>) -> Source {
    let mut source = Source::new(0);
    source.tape = Some(Box::new(Tape::playing(values, usize::MAX)));
    source
}

/// The choices that spell out a graph, with its labels and arcs left in order.
fn spelling(nodes: usize, blue: &[Pair], red: &[Pair]) -> Source {
    let mut values = vec![i128::from(!red.is_empty())];
    values.extend([1, 0].repeat(nodes));
    for arcs in [blue, red] {
        values.push(0);
        values.extend(
            arcs.iter()
                .flat_map(|&(tail, head)| [1, tail as i128, head as i128]),
        );
    }
    playing(values)
}

fn mask(graph: &KnownGraph) -> usize {
    let bit = |&(tail, head): &Pair| 1 << (tail * graph.node_count() + head);
    graph.arcs().iter().map(bit).sum()
}

#[test]
fn some_choices_give_each_graph_of_up_to_four_nodes_loops_included() {
    let mut acyclic = [0; 5];
    for (nodes, acyclic) in acyclic.iter_mut().enumerate() {
        for wanted in 0..1 << (nodes * nodes) {
            let (mut blue, mut red) = (Vec::new(), Vec::new());
            for bit in (0..nodes * nodes).filter(|bit| wanted >> bit & 1 == 1) {
                blue.push((bit / nodes, bit % nodes));
                if bit / nodes == bit % nodes || detects_cycle(nodes, &blue) {
                    red.extend(blue.pop());
                }
            }
            let graph: KnownGraph = spelling(nodes, &blue, &red).any();
            assert_eq!((graph.node_count(), mask(&graph)), (nodes, wanted));
            check(&graph);
            *acyclic += usize::from(!graph.has_cycle());
        }
    }
    // The numbers of labelled acyclic graphs.
    assert_eq!(acyclic, [1, 1, 3, 25, 543]);
}

#[test]
fn seeds_reach_each_graph_of_three_nodes_and_each_without_loops_of_four() {
    for (nodes, banned, all) in [
        (0, 0, 1),
        (1, 0, 2),
        (2, 0, 16),
        (3, 0, 512),
        (4, 0x8421, 4096),
    ] {
        let request = Graphs::new().nodes(nodes..=nodes).shape(Shape::RedBlue);
        let mut seen = HashSet::new();
        let is_complete = (0..1_000_000).any(|seed| {
            let graph = request.draw(&mut Source::new(seed));
            if mask(&graph) & banned == 0 && seen.insert(mask(&graph)) {
                check(&graph);
            }
            seen.len() == all
        });
        assert!(is_complete, "{} of {all} on {nodes} nodes", seen.len());
    }
}

/// Random sources, and sources that play arbitrary choices, as the shrinker's edits may be.
fn sources(count: u64) -> impl Iterator<Item = Source> {
    (0..count).flat_map(|seed| {
        let mut source = Source::new(seed);
        let values = (0..seed % 90)
            .map(|_| roll(&mut source, 0, 5) as i128)
            .collect();
        [source, playing(values)]
    })
}

#[test]
fn any_choices_give_a_graph_with_the_right_answer() {
    sources(1000).for_each(|mut source| check(&source.any()));
}

#[test]
fn each_possible_number_of_arcs_is_met() {
    for (nodes, has_cycle) in (1..=5).flat_map(|nodes| [(nodes, false), (nodes, true)]) {
        for arcs in usize::from(has_cycle)..=red_blue::capacity(nodes, has_cycle) {
            let request = Graphs::new()
                .nodes(..=nodes)
                .arcs(arcs..=arcs)
                .cycle(has_cycle);
            for graph in sources(40).map(|mut source| request.draw(&mut source)) {
                check(&graph);
                assert_eq!((graph.arcs().len(), graph.has_cycle()), (arcs, has_cycle));
                assert!(graph.node_count() <= nodes);
            }
        }
    }
}

#[test]
fn rows_of_several_words_can_be_filled() {
    for (arcs, has_cycle) in [(130 * 129 / 2, false), (130 * 130, true), (400, true)] {
        let request = Graphs::new()
            .nodes(130..=130)
            .arcs(arcs..=arcs)
            .cycle(has_cycle);
        let graph = request.draw(&mut Source::new(3));
        check(&graph);
        assert_eq!(graph.arcs().len(), arcs);
    }
}

#[test]
fn each_shape_has_both_answers_at_each_size() {
    for (shape, has_cycle) in Shape::LINEAR
        .into_iter()
        .flat_map(|shape| [(shape, false), (shape, true)])
    {
        for nodes in (shape.least_nodes(has_cycle)..12).chain([500]) {
            let request = Graphs::new()
                .shape(shape)
                .nodes(nodes..=nodes)
                .cycle(has_cycle);
            for graph in sources(8).map(|mut source| request.draw(&mut source)) {
                check(&graph);
                assert_eq!((graph.node_count(), graph.has_cycle()), (nodes, has_cycle));
            }
        }
    }
}

#[test]
fn a_ring_of_a_million_nodes_is_one_shuffled_cycle() {
    let request = Graphs::new().shape(Shape::Ring).cycle(true);
    let graph = request
        .nodes(1_000_000..=1_000_000)
        .draw(&mut Source::new(0));
    assert!(graph.certificate().proves(1_000_000, graph.arcs()));
    assert!(
        matches!(graph.certificate(), Certificate::Cycle(cycle) if cycle.len() == 1_000_000 && !cycle.is_sorted())
    );
    assert!(graph.arcs().windows(2).any(|pair| pair[0].1 != pair[1].0));
    assert!(format!("{graph:?}").ends_with("and 999940 more]"));
}

#[test]
fn node_zero_reaches_no_cycle_in_the_unreachable_shape() {
    let request = Graphs::new().shape(Shape::Unreachable).cycle(true);
    for graph in sources(100).map(|mut source| request.draw(&mut source)) {
        let mut reached = HashSet::from([0]);
        while let Some(&(_, head)) = graph
            .arcs()
            .iter()
            .find(|(tail, head)| reached.contains(tail) && !reached.contains(head))
        {
            reached.insert(head);
        }
        let inside = Vec::from_iter(
            graph
                .arcs()
                .iter()
                .copied()
                .filter(|(tail, _)| reached.contains(tail)),
        );
        assert!(!detects_cycle(graph.node_count(), &inside), "{graph:?}");
    }
}

#[test]
fn a_large_shape_shrinks_to_the_first_size_that_fails_with_plain_labels() {
    let request = Graphs::new().shape(Shape::Diamonds).nodes(..=100_000);
    let mut simplest = crate::shrink(1, &mut |source| request.draw(source).node_count() >= 4);
    assert_eq!(
        format!("{:?}", request.draw(&mut simplest)),
        "4 nodes, arcs [0->1, 1->3, 2->3, 0->2], no cycle"
    );
}

#[test]
fn a_false_certificate_proves_nothing() {
    use Certificate::{Cycle, Order};
    let (path, ring) = ([(0, 1), (1, 2)], [(0, 1), (1, 2), (2, 0)]);
    assert!(Order(vec![0, 1, 2]).proves(3, &path) && Cycle(vec![1, 2, 0]).proves(3, &ring));
    for nodes in [
        vec![],
        vec![0],
        vec![0, 1],
        vec![0, 2, 1],
        vec![0, 1, 3],
        vec![0, 1, 2, 0, 1, 2],
    ] {
        assert!(!Order(nodes.clone()).proves(3, &path), "{nodes:?}");
        assert!(!Cycle(nodes.clone()).proves(3, &ring), "{nodes:?}");
    }
    assert!(!Order(vec![0]).proves(1, &[(0, 0)]) && !Order(vec![0]).proves(1, &[(0, 1)]));
    assert!(!Cycle(vec![0, 1, 2]).proves(3, &path));
}

#[test]
fn debug_and_dot_show_the_graph() {
    let graph: KnownGraph = spelling(3, &[(0, 1), (1, 2)], &[(1, 0)]).any();
    assert_eq!(
        format!("{graph:?}"),
        "3 nodes, arcs [0->1, 1->2, 1->0], cycle [0, 1]"
    );
    let expected = "digraph {
    0;
    1;
    2;
    0 -> 1 [color=blue];
    1 -> 2 [color=blue];
    1 -> 0 [color=red];
    2 -> 0 [color=red, style=dashed, constraint=false];
    2 -> 1 [color=red, style=dashed, constraint=false];
}
";
    assert_eq!(graph.dot(), expected);
}

#[test]
fn an_impossible_request_says_why() {
    let refuses = |reason: &str, ask: fn(Graphs) -> Graphs| {
        let panic = catch_unwind(|| ask(Graphs::new()).draw(&mut Source::new(0))).unwrap_err();
        let message = panic.downcast::<String>().unwrap();
        assert!(message.contains(reason), "{message}");
    };
    refuses("a cycle among no nodes", |it| it.nodes(..1).cycle(true));
    refuses("a cycle with no arcs", |it| it.arcs(..1).cycle(true));
    refuses("10 arcs among 3 nodes, where at most 9 fit", |it| {
        it.nodes(..=3).arcs(10..)
    });
    refuses("without a cycle, where at most 3 fit", |it| {
        it.nodes(..=3).arcs(4..).cycle(false)
    });
    refuses("no other node", |it| {
        it.shape(Shape::Unreachable).nodes(..=1).cycle(true)
    });
    refuses("3..3, which is empty", |it| it.nodes(3..3));
    refuses("or was negative", |it| it.nodes(..=usize::MAX));
    refuses("ask for a linear shape", |it| it.nodes(20_001..));
    refuses("follows from its nodes", |it| {
        it.shape(Shape::Ring).arcs(..9)
    });
}
