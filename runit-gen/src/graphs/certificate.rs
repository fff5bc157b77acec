//! The proof of an answer, and its check.

/// Shows that a graph has a cycle, or that it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certificate {
    /// Every node once, such that each arc leads to a later one. There is no cycle.
    Order(Vec<usize>),
    /// Distinct nodes, each with an arc to the next, and the last with an arc to the first.
    Cycle(Vec<usize>),
}

impl Certificate {
    /// Whether this holds for the graph with these arcs on the nodes `0..node_count`.
    ///
    /// It takes linear time and searches nothing. It can also judge an order or a cycle that the
    /// code under test returned. An arc or a certificate with an unknown node proves nothing.
    #[must_use]
    pub fn proves(&self, node_count: usize, arcs: &[(usize, usize)]) -> bool {
        const ABSENT: usize = usize::MAX;
        let (Certificate::Order(nodes) | Certificate::Cycle(nodes)) = self;
        let mut places = vec![ABSENT; node_count];
        for (place, &node) in nodes.iter().enumerate() {
            if places.get(node) != Some(&ABSENT) {
                return false;
            }
            places[node] = place;
        }
        if arcs
            .iter()
            .any(|&(tail, head)| tail.max(head) >= node_count)
        {
            return false;
        }
        let mut steps = arcs
            .iter()
            .map(|&(tail, head)| (places[tail], places[head]));
        match self {
            Certificate::Order(_) => nodes.len() == node_count && steps.all(|(from, to)| from < to),
            Certificate::Cycle(_) => {
                let mut is_joined = vec![false; nodes.len()];
                for (from, to) in steps.filter(|&(from, _)| from != ABSENT) {
                    is_joined[from] |= to == (from + 1) % nodes.len();
                }
                !nodes.is_empty() && !is_joined.contains(&false)
            }
        }
    }
}
