//! Goldberg's simple genetic algorithm, with a string of bits for each input.

use std::collections::HashMap;

use super::lab::Lab;
use crate::random::Random;
use crate::tape::Choice;

/// Random inputs drawn first, to learn the chromosome's length and the function's complexity.
const SAMPLES: usize = 5;
/// Under fitness sharing, chromosomes that differ in more than this share of their bits are strangers.
const NICHE: f64 = 0.25;
/// Under marriage restriction, how many partners are tried.
const SUITORS: usize = 5;

/// The settings of a genetic search.
#[derive(Clone, Debug)]
pub struct Genetic {
    /// What makes an input worth breeding from.
    pub fitness: Fitness,
    /// The population, as a multiple of the complexity.
    pub population: u32,
    /// Fitness added for reaching a block that no other input of the generation does.
    pub bonus: f64,
    /// The chance that a bit flips.
    pub mutation: f64,
    /// Whether fitness is divided among similar chromosomes.
    pub sharing: bool,
    /// Whether mates are preferred that end in the same block.
    pub marriage: bool,
}

/// Each is the inverse of a share of the population, so that what is rare breeds more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fitness {
    /// Of the share on the same path.
    Ipp,
    /// Of the share that ends in the same last block, plus the bonus.
    Lbtpb,
    /// Of the share in each block of the path, averaged, plus the bonus.
    Nodes,
}

impl Genetic {
    /// A population of ten times the complexity, a bonus of 5 and a mutation rate of 0.005.
    pub fn new(fitness: Fitness) -> Genetic {
        Genetic {
            fitness,
            population: 10,
            bonus: 5.0,
            mutation: 0.005,
            sharing: false,
            marriage: false,
        }
    }
}

struct Member {
    bits: Vec<bool>,
    /// Empty if it did not come to an end.
    blocks: Vec<usize>,
    path: u64,
    last: usize,
}

pub fn search(lab: &mut Lab, settings: &Genetic) {
    let mut length = 1;
    for _ in 0..SAMPLES {
        lab.sample();
        length = length.max(lab.tape.choices.iter().map(Choice::bits).sum());
    }
    let complexity = lab
        .trace()
        .functions
        .first()
        .map_or(1, |(_, function)| function.complexity);
    let size = (settings.population as usize * complexity as usize).max(2);
    let mut chromosomes: Vec<Vec<bool>> = (0..size)
        .map(|_| (0..length).map(|_| lab.below(2) == 1).collect())
        .collect();
    let mut last_counts = None;
    loop {
        let members: Vec<_> = chromosomes
            .into_iter()
            .map_while(|bits| (!lab.is_done()).then(|| run(lab, bits)))
            .collect();
        let mut counts = vec![0; lab.records.len()];
        members
            .iter()
            .flat_map(|member| &member.blocks)
            .for_each(|&block| counts[block] += 1);
        if members.len() < size {
            let counts = last_counts
                .unwrap_or(counts)
                .into_iter()
                .chain(std::iter::repeat(0));
            return lab
                .records
                .iter_mut()
                .zip(counts)
                .for_each(|(record, count)| record.inputs = count as u64);
        }
        lab.generations
            .push(counts.iter().filter(|&&count| count > 0).count());
        let mates = select(&mut lab.random, &settings.fitnesses(&members, &counts));
        chromosomes = settings.breed(&mut lab.random, &members, mates);
        last_counts = Some(counts);
    }
}

fn run(lab: &mut Lab, bits: Vec<bool>) -> Member {
    let end = lab.run(true, |script| {
        script.extend(bits.iter().map(|&bit| i128::from(bit)))
    });
    let trace = lab.trace();
    let blocks = trace
        .hit_goals()
        .filter(|&goal| end.is_finished() && trace.visits[goal].is_branch);
    Member {
        bits,
        blocks: blocks.collect(),
        path: trace.path,
        last: trace.last,
    }
}

fn fraction(random: &mut Random) -> f64 {
    (random.word() >> 11) as f64 / (1_u64 << 53) as f64
}

/// Stochastic remainder sampling: each gets the whole part of its expected number of children, and
/// one more with the chance of the remainder.
fn select(random: &mut Random, fitnesses: &[f64]) -> Vec<usize> {
    let (size, sum) = (fitnesses.len(), fitnesses.iter().sum::<f64>());
    let expected = fitnesses.iter().map(|fitness| fitness / sum * size as f64);
    let mut mates: Vec<_> = expected
        .clone()
        .enumerate()
        .flat_map(|(at, count)| vec![at; count as usize])
        .collect();
    let mut remainders: Vec<_> = expected.map(f64::fract).collect();
    while mates.len() < size {
        let at = random.below(size);
        // The floor keeps rounding from leaving a place that nobody can fill.
        if fraction(random) < remainders[at].max(1e-6) {
            remainders[at] = 0.0;
            mates.push(at);
        }
    }
    mates
}

impl Genetic {
    fn fitnesses(&self, members: &[Member], counts: &[usize]) -> Vec<f64> {
        let kind = |member: &Member| {
            if self.fitness == Fitness::Ipp {
                member.path
            } else {
                member.last as u64
            }
        };
        let mut kinds = HashMap::<u64, usize>::new();
        members
            .iter()
            .for_each(|member| *kinds.entry(kind(member)).or_default() += 1);
        let inverse = |count: usize| members.len() as f64 / count as f64;
        let fitness = |member: &Member| {
            let rarity = match self.fitness {
                _ if member.blocks.is_empty() => 0.1,
                Fitness::Nodes => {
                    member
                        .blocks
                        .iter()
                        .map(|&block| inverse(counts[block]))
                        .sum::<f64>()
                        / member.blocks.len() as f64
                }
                _ => inverse(kinds[&kind(member)]),
            };
            let is_alone = self.fitness != Fitness::Ipp
                && member.blocks.iter().any(|&block| counts[block] == 1);
            let nearness = |other: &Member| {
                let differing = member
                    .bits
                    .iter()
                    .zip(&other.bits)
                    .filter(|(own, other)| own != other)
                    .count();
                (1.0 - differing as f64 / (NICHE * member.bits.len() as f64)).max(0.0)
            };
            let crowd = if self.sharing {
                members.iter().map(nearness).sum()
            } else {
                1.0
            };
            (rarity + if is_alone { self.bonus } else { 0.0 }) / crowd
        };
        members.iter().map(fitness).collect()
    }

    /// Every pair crosses, at two points.
    fn breed(
        &self,
        random: &mut Random,
        members: &[Member],
        mut mates: Vec<usize>,
    ) -> Vec<Vec<bool>> {
        let mut children = Vec::new();
        while !mates.is_empty() {
            let first = &members[mates.swap_remove(random.below(mates.len()))];
            let mut own = first.bits.clone();
            if !mates.is_empty() {
                let mut suitor = || random.below(mates.len());
                let alike = (0..SUITORS * usize::from(self.marriage))
                    .map(|_| suitor())
                    .find(|&at| members[mates[at]].last == first.last);
                let chosen = alike.unwrap_or_else(suitor);
                let mut other = members[mates.swap_remove(chosen)].bits.clone();
                let [from, to] = [(); 2].map(|()| random.up_to(own.len() as u64) as usize);
                let middle = from.min(to)..from.max(to);
                own[middle.clone()].swap_with_slice(&mut other[middle]);
                children.push(other);
            }
            children.push(own);
        }
        children
            .iter_mut()
            .flatten()
            .for_each(|bit| *bit ^= fraction(random) < self.mutation);
        children
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_gets_its_expected_children_to_within_one() {
        let fitnesses = [7.0, 0.5, 2.5, 1.0, 4.0];
        let mut totals = [0.0; 5];
        for seed in 0..3000 {
            let mates = select(&mut Random::new(seed), &fitnesses);
            assert_eq!(mates.len(), 5);
            for (at, fitness) in fitnesses.iter().enumerate() {
                let count = mates.iter().filter(|&&mate| mate == at).count() as f64;
                assert!((count - fitness / 3.0).abs() < 1.0);
                totals[at] += count / 3000.0;
            }
        }
        // The remainders are 5/6, 1/3 and 1/6, and a larger one wins the extra child more often.
        let extras = [totals[2], totals[0] - 2.0, totals[1], 0.0];
        assert!(
            extras.is_sorted_by(|more, less| more > &(less + 0.1)),
            "{totals:?}"
        );
    }

    #[test]
    fn fitness_is_the_inverse_of_a_share() {
        let member = |blocks: &[usize], path| Member {
            bits: vec![true],
            blocks: blocks.to_vec(),
            path,
            last: blocks[1],
        };
        let members = [
            member(&[0, 2], 1),
            member(&[0, 2], 1),
            member(&[1, 2], 2),
            member(&[0, 3], 3),
        ];
        let of = |settings: Genetic| settings.fitnesses(&members, &[3, 1, 3, 1]);
        let third = 4.0 / 3.0;
        assert_eq!(of(Genetic::new(Fitness::Ipp)), [2.0, 2.0, 4.0, 4.0]);
        assert_eq!(
            of(Genetic::new(Fitness::Lbtpb)),
            [third, third, third + 5.0, 9.0]
        );
        assert_eq!(
            of(Genetic::new(Fitness::Nodes))[2],
            (4.0 + third) / 2.0 + 5.0
        );
        assert_eq!(
            of(Genetic {
                sharing: true,
                ..Genetic::new(Fitness::Ipp)
            }),
            [0.5, 0.5, 1.0, 1.0]
        );
    }
}
