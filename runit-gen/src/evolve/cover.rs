//! A second genetic algorithm, which picks the fewest cases that keep the coverage.

use crate::random::Random;

const POPULATION: usize = 24;
const CHILDREN: usize = 1500;

/// Which of `sets` to keep, so that their union stays the same.
pub fn fewest(random: &mut Random, sets: &[&[usize]]) -> Vec<usize> {
    let mut holders = vec![
        Vec::new();
        sets.iter()
            .flat_map(|set| set.iter())
            .max()
            .map_or(0, |most| most + 1)
    ];
    for (at, set) in sets.iter().enumerate() {
        set.iter().for_each(|&goal| holders[goal].push(at));
    }
    let problem = Problem { sets, holders };
    let mut population: Vec<_> = (0..POPULATION)
        .map(|_| problem.repaired(random, Vec::new()))
        .collect();
    for _ in 0..CHILDREN {
        let mut anyone = || random.below(POPULATION);
        let [first, second] =
            [(); 2].map(|()| std::cmp::min_by_key(anyone(), anyone(), |&at| population[at].len()));
        // Uniform crossover, and a mutation that adds any set.
        let mut genes = [&population[first][..], &population[second]].concat();
        genes.retain(|_| random.up_to(1) == 0);
        genes.extend(Some(random.up_to(sets.len() as u64) as usize).filter(|&at| at < sets.len()));
        let child = problem.repaired(random, genes);
        let worst = (0..POPULATION)
            .max_by_key(|&at| population[at].len())
            .unwrap_or(0);
        if child.len() <= population[worst].len() && !population.contains(&child) {
            population[worst] = child;
        }
    }
    population
        .into_iter()
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

struct Problem<'a> {
    sets: &'a [&'a [usize]],
    /// For each goal, the sets that have it.
    holders: Vec<Vec<usize>>,
}

impl Problem<'_> {
    /// Adds a good set for each goal that is left out, then drops those that are not needed.
    fn repaired(&self, random: &mut Random, mut chosen: Vec<usize>) -> Vec<usize> {
        let mut counts = vec![0; self.holders.len()];
        chosen
            .iter()
            .flat_map(|&at| self.sets[at])
            .for_each(|&goal| counts[goal] += 1);
        let first = random.up_to(counts.len() as u64) as usize;
        for goal in (first..counts.len()).chain(0..first) {
            let holders = &self.holders[goal];
            if counts[goal] == 0 && !holders.is_empty() {
                let tried = (0..8).map(|_| holders[random.below(holders.len())]);
                let best = tried
                    .max_by_key(|&at| {
                        self.sets[at]
                            .iter()
                            .filter(|&&goal| counts[goal] == 0)
                            .count()
                    })
                    .unwrap_or(0);
                self.sets[best].iter().for_each(|&goal| counts[goal] += 1);
                chosen.push(best);
            }
        }
        chosen.retain(|&at| {
            let is_needed = self.sets[at].iter().any(|&goal| counts[goal] == 1);
            self.sets[at]
                .iter()
                .filter(|_| !is_needed)
                .for_each(|&goal| counts[goal] -= 1);
            is_needed
        });
        chosen.sort_unstable();
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_trying_every_subset() {
        for seed in 0..60 {
            let mut random = Random::new(seed);
            let sets: Vec<Vec<usize>> = (0..14)
                .map(|_| (0..20).filter(|_| random.up_to(3) == 0).collect())
                .collect();
            let masks: Vec<u32> = sets
                .iter()
                .map(|set| set.iter().map(|goal| 1 << goal).sum())
                .collect();
            let union = |subset: u32| {
                (0..14)
                    .filter(|at| subset >> at & 1 == 1)
                    .fold(0, |union, at| union | masks[at])
            };
            let all = union(u32::MAX);
            let exact = (0..1 << 14)
                .filter(|&subset| union(subset) == all)
                .map(u32::count_ones)
                .min();

            let chosen = fewest(
                &mut random,
                &sets.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            );
            assert_eq!(
                union(chosen.iter().map(|at| 1 << at).sum()),
                all,
                "seed {seed}"
            );
            assert_eq!(Some(chosen.len() as u32), exact, "seed {seed}");
        }
    }
}
