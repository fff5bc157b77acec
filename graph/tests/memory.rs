//! Checks that `Graph` gives memory back, by counting the bytes that this thread holds.

use allocation_counter::measure;
use graph::Graph;

#[test]
fn churn_does_not_grow_the_graph() {
    let mut graph = Graph::new();
    let churn = measure(|| {
        for v in 1..200_000_u32 {
            graph.add_edge(0, v);
            if v > 100 {
                graph.remove_node(&(v - 100)).unwrap();
            }
        }
    });
    let held = churn.bytes_current;
    assert!(held < 50_000, "101 nodes hold {held} bytes");
}

#[test]
fn a_former_hub_gives_its_room_back() {
    let mut graph = Graph::new();
    for leaf in 1..=100_000 {
        graph.add_edge(0, leaf);
    }
    let removal = measure(|| {
        for leaf in 2..=100_000 {
            graph.remove_edge(&0, &leaf).unwrap();
        }
    });
    let freed = -removal.bytes_current;
    assert!(freed >= 100_000 * 4, "only {freed} bytes were freed");
}
