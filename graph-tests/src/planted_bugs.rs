//! Shows that the properties catch wrong implementations, and shrink each to its smallest case.

use runit::Source;
use runit::graphs::KnownGraph;

use crate::modeltest::{Answer, Call, Perform, first_mistake, perform};

const SEEDS: u64 = 30;
/// As many as each of the two properties runs.
const CASES: u64 = 500;

/// The shrunk failure of a run from each seed.
fn shrunk<T>(failure: impl Fn(&mut Source) -> Option<T>) -> impl Iterator<Item = T> {
    (0..SEEDS).map(move |seed| {
        let mut fails = |source: &mut Source| {
            // The shrinker abandons a try that grows too long by unwinding.
            let attempt = std::panic::AssertUnwindSafe(|| failure(source).is_some());
            std::panic::catch_unwind(attempt).unwrap_or(false)
        };
        let case = (seed * CASES..(seed + 1) * CASES).find(|&case| fails(&mut Source::new(case)));
        let mut simplest = runit_gen::shrink(case.expect("the bug was missed"), &mut fails);
        failure(&mut simplest).expect("the shrunk case passes")
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    VisitedTakenForOnStack,
    /// The same, but each root starts a search of its own.
    VisitedFromThisRootTakenForOnStack,
    OnlyFirstComponent,
    LoopsMissed,
    /// Skips the arc back to the parent, as a search of an undirected graph must.
    TwoNodeCyclesMissed,
}

fn detect(graph: &KnownGraph, bug: Bug) -> bool {
    let mut visited = vec![false; graph.node_count()];
    let roots = if bug == Bug::OnlyFirstComponent {
        1
    } else {
        usize::MAX
    };
    (0..graph.node_count()).take(roots).any(|root| {
        if bug == Bug::VisitedFromThisRootTakenForOnStack {
            visited.fill(false);
        }
        !visited[root] && search(graph, bug, root, &mut Vec::new(), &mut visited)
    })
}

fn search(
    graph: &KnownGraph,
    bug: Bug,
    v: usize,
    stack: &mut Vec<usize>,
    visited: &mut [bool],
) -> bool {
    let parent = stack.last().copied();
    visited[v] = true;
    stack.push(v);
    let mut leaving = graph.arcs().iter().filter(|arc| arc.0 == v);
    let found = leaving.any(|&(_, next)| match bug {
        Bug::LoopsMissed if next == v => false,
        Bug::TwoNodeCyclesMissed if Some(next) == parent => false,
        _ if !visited[next] => search(graph, bug, next, stack, visited),
        Bug::VisitedTakenForOnStack | Bug::VisitedFromThisRootTakenForOnStack => true,
        _ => stack.contains(&next),
    });
    stack.pop();
    found
}

#[track_caller]
fn assert_shrinks_to(bug: Bug, nodes: usize, arcs: usize) {
    let failure = |source: &mut Source| {
        Some(source.any::<KnownGraph>()).filter(|known| detect(known, bug) != known.has_cycle())
    };
    let larger = Vec::from_iter(
        shrunk(failure).filter(|known| (known.node_count(), known.arcs().len()) != (nodes, arcs)),
    );
    assert!(larger.is_empty(), "{larger:#?}");
}

#[test]
fn the_detector_is_right_without_a_bug() {
    for seed in 0..CASES {
        let known: KnownGraph = Source::new(seed).any();
        assert_eq!(detect(&known, Bug::None), known.has_cycle(), "{known:?}");
    }
}

#[test]
fn visited_taken_for_on_the_stack_shrinks_to_one_arc() {
    assert_shrinks_to(Bug::VisitedTakenForOnStack, 2, 1);
}

#[test]
fn the_same_with_a_search_for_each_root_shrinks_to_a_triangle() {
    assert_shrinks_to(Bug::VisitedFromThisRootTakenForOnStack, 3, 3);
}

#[test]
fn only_the_first_component_shrinks_to_a_loop_beside_node_zero() {
    assert_shrinks_to(Bug::OnlyFirstComponent, 2, 1);
}

#[test]
fn loops_missed_shrinks_to_one_loop() {
    assert_shrinks_to(Bug::LoopsMissed, 1, 1);
}

#[test]
fn two_node_cycles_missed_shrinks_to_one_such_cycle() {
    assert_shrinks_to(Bug::TwoNodeCyclesMissed, 2, 2);
}

#[track_caller]
fn assert_shortest(wrong: Perform, length: usize) {
    let mistakes = shrunk(|source| first_mistake(source, wrong));
    let longer = Vec::from_iter(mistakes.filter(|(calls, _)| calls.len() != length));
    assert!(longer.is_empty(), "{longer:?}");
}

#[test]
fn a_graph_that_drops_loops_takes_two_calls() {
    let wrong: Perform = |graph, call| match call {
        Call::AddEdge(u, v) if u == v => perform(graph, Call::AddNode(u)),
        _ => perform(graph, call),
    };
    assert_shortest(wrong, 2);
}

#[test]
fn a_graph_that_clears_a_node_added_again_takes_three_calls() {
    let wrong: Perform = |graph, call| {
        if let Call::AddNode(v) = call {
            perform(graph, Call::RemoveNode(v));
        }
        perform(graph, call)
    };
    assert_shortest(wrong, 3);
}

#[test]
fn a_graph_whose_paths_list_only_their_ends_takes_three_calls() {
    let wrong: Perform = |graph, call| match perform(graph, call) {
        Answer::Path(Some(path)) if path.len() > 2 => {
            Answer::Path(Some(vec![path[0], path[path.len() - 1]]))
        }
        answer => answer,
    };
    assert_shortest(wrong, 3);
}
