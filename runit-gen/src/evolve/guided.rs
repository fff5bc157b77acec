//! The default method: an archive with the nearest input for each goal, and effort shared evenly
//! among the goals whose tests have been reached.

use std::rc::Rc;

use super::call::End;
use super::gene::Input;
use super::lab::Lab;
use super::line::{self, Direction};
use super::measure::{Miss, Number};
use super::mutate::{Hints, Mutator};

/// How many inputs that reach its test a goal keeps, apart from the nearest.
const VISITORS: usize = 6;
/// The most genes that one round of local search moves.
const GENES: usize = 6;
const HINT_LIMIT: usize = 256;

#[derive(Clone)]
struct Attempt {
    input: Rc<Input>,
    miss: Miss,
}

#[derive(Clone, Default)]
struct Goal {
    nearest: Option<Attempt>,
    /// What the nearest compared, if that was text or lists.
    sequences: [Vec<i128>; 2],
    /// Whether the nearest is yet to be worked on.
    is_fresh: bool,
    visitors: Vec<Rc<Input>>,
    /// Executions spent on it.
    effort: u64,
    /// For each rough count of hits, the place in the corpus of a short input with that count.
    owners: [Option<usize>; 8],
}

struct Guided<'a, 'b> {
    lab: &'a mut Lab<'b>,
    goals: Vec<Goal>,
    /// Goals whose tests have been reached, and that may have been too since.
    open: Vec<usize>,
    /// Each with the goal that it is kept for.
    corpus: Vec<(usize, Rc<Input>)>,
    hints: Hints,
    functions_read: usize,
    values: Vec<i128>,
}

pub fn search(lab: &mut Lab) {
    let mut search = Guided {
        lab,
        goals: Vec::new(),
        open: Vec::new(),
        corpus: Vec::new(),
        hints: Hints::default(),
        functions_read: 0,
        values: Vec::new(),
    };
    // Executions spent on new inputs, on the corpus and on goals, and the share that each is due.
    let (mut spent, shares) = ([0; 3], [1, 3, 6]);
    while !search.lab.is_done() {
        let Guided {
            open,
            lab,
            goals,
            corpus,
            ..
        } = &mut search;
        open.retain(|&goal| lab.records[goal].reached_at.is_none());
        let goal = open.iter().copied().min_by_key(|&goal| goals[goal].effort);
        let way = (0..3)
            .min_by_key(|&way| spent[way] * 6 / shares[way])
            .unwrap_or(0);
        let start = lab.executions;
        match (way, goal) {
            (2, Some(goal)) => search.pursue(goal),
            (1.., _) if !corpus.is_empty() => {
                let input = search.rare_input();
                search.mutate(&input, 1.0);
            }
            _ => {
                let end = lab.run_fresh();
                search.observe(&end);
            }
        }
        let cost = search.lab.executions - start;
        spent[way] += cost.max(1);
        if let (2, Some(goal)) = (way, goal) {
            search.goals[goal].effort += cost.max(1);
        }
    }
}

impl Guided<'_, '_> {
    /// Of two inputs in the corpus, the one kept for the goal that is hit less.
    fn rare_input(&mut self) -> Rc<Input> {
        let places = [(); 2].map(|()| self.lab.below(self.corpus.len()));
        let rarer = places
            .into_iter()
            .min_by_key(|&place| self.lab.records[self.corpus[place].0].inputs);
        self.corpus[rarer.unwrap_or(0)].1.clone()
    }

    fn is_over(&self, goal: usize) -> bool {
        self.lab.records[goal].reached_at.is_some() || self.lab.is_done()
    }

    /// Runs an input after an edit, unless the edit changed nothing.
    fn attempt(&mut self, input: &Input, edit: impl FnOnce(&mut Self, &mut Vec<i128>)) -> bool {
        let mut values = std::mem::take(&mut self.values);
        values.clone_from(&input.values);
        edit(self, &mut values);
        let is_new = values != input.values && !self.lab.is_done();
        if is_new {
            let end = self.lab.run(false, |script| script.extend(&values));
            self.observe(&end);
        }
        self.values = values;
        is_new
    }

    fn mutate(&mut self, input: &Input, error: f64) -> bool {
        self.attempt(input, |search, values| {
            let donor = search.lab.below(search.corpus.len());
            let donor = search.corpus.get(donor).map_or(input, |(_, donor)| donor);
            Mutator {
                random: &mut search.lab.random,
                hints: &search.hints,
                input,
                donor,
                error,
            }
            .mutate(values);
        })
    }

    /// How the latest execution missed a goal, if it came to its test.
    fn miss(&self, goal: usize) -> Option<Miss> {
        let visit = &self.lab.trace().visits[goal];
        visit.miss.filter(|_| visit.hits == 0)
    }

    fn pursue(&mut self, goal: usize) {
        let Some(nearest) = self.goals[goal].nearest.clone() else {
            return;
        };
        let is_measured = |miss: &Miss| miss.distance < f64::MAX;
        if std::mem::take(&mut self.goals[goal].is_fresh) && is_measured(&nearest.miss) {
            self.copy_operands(goal, &nearest);
            return self.descend(goal, nearest);
        }
        if self.lab.below(4) == 0 && self.stride(goal, &nearest) {
            return;
        }
        let visitor = self.lab.below(2 * VISITORS);
        let parent = self.goals[goal]
            .visitors
            .get(visitor)
            .unwrap_or(&nearest.input)
            .clone();
        // A descent costs about ten executions, so most children get none.
        if self.mutate(&parent, nearest.miss.error)
            && let Some(miss) = self.miss(goal).filter(is_measured)
            && self.lab.below(4 + 4 * parent.lists.len().min(4)) == 0
        {
            let input = Rc::new(Input::of(&self.lab.tape));
            self.descend(goal, Attempt { input, miss });
        }
    }

    /// Moves a gene by some steps that seem to keep the tests before this goal as they are.
    fn stride(&mut self, goal: usize, nearest: &Attempt) -> bool {
        let gene = nearest
            .input
            .genes
            .get(self.lab.below(nearest.input.genes.len()));
        let visitors = &self.goals[goal].visitors;
        let direction = gene.and_then(|gene| line::stride(gene, visitors.iter().map(Rc::as_ref)));
        let Some(direction) = direction else {
            return false;
        };
        let most = 4 << self.lab.below(16);
        let steps = self.lab.below(2 * most) as f64 - most as f64;
        self.attempt(&nearest.input, |_, values| {
            line::moved(values, &direction, steps)
        })
    }

    /// Where one side of the comparison stands in the input, puts the other.
    fn copy_operands(&mut self, goal: usize, Attempt { input, miss }: &Attempt) {
        let (left, right) = miss.pair.unwrap_or((Number::Whole(0), Number::Whole(0)));
        // What a strict comparison needs beyond equality.
        let margin = match (left, miss.error - left.minus(right).real()) {
            (Number::Whole(_), margin) => {
                Number::Whole(margin as i128 * i128::from(miss.pair.is_some()))
            }
            (_, margin) => Number::Real(margin),
        };
        let needed = [(left, right.minus(margin)), (right, left.plus(margin))];
        let digits = |number: Number| {
            number
                .whole()
                .to_string()
                .bytes()
                .map(i128::from)
                .collect::<Vec<_>>()
        };
        let sequences = self.goals[goal].sequences.clone();
        for (side, (old, new)) in needed.into_iter().enumerate() {
            let texts = [
                (sequences[side].clone(), sequences[1 - side].clone()),
                (digits(old), digits(new)),
            ];
            for (list, (old, new)) in input
                .lists
                .iter()
                .flat_map(|list| texts.iter().map(move |texts| (list, texts)))
            {
                for mut items in list.find(input, old).filter(|_| old != new).take(3) {
                    // A field of fixed width has zeroes in front.
                    let zero = [i128::from(b'0')];
                    while items.len() < new.len()
                        && list
                            .find(input, &zero)
                            .any(|found| found.end == items.start)
                    {
                        items.start -= 1;
                    }
                    let padding = if old.iter().all(|code| (48..58).contains(code)) {
                        items.len().saturating_sub(new.len())
                    } else {
                        0
                    };
                    if !self.is_over(goal) {
                        let text = std::iter::repeat_n(zero[0], padding).chain(new.iter().copied());
                        self.attempt(input, |_, values| list.write(values, items, text));
                    }
                }
            }
            for gene in input
                .genes
                .iter()
                .filter(|gene| gene.value.real() == old.real())
                .take(GENES)
            {
                if !self.is_over(goal) {
                    self.attempt(input, |_, values| gene.set(values, new));
                }
            }
        }
    }

    /// One round of local search.
    fn descend(&mut self, goal: usize, mut current: Attempt) {
        let count = current.input.genes.len();
        let first = self.lab.below(count);
        for turn in 0..count.min(GENES) {
            let place = if count > GENES {
                self.lab.below(count)
            } else {
                (first + turn) % count
            };
            for together in [false, true] {
                let Some(gene) = current.input.genes.get(place) else {
                    break;
                };
                let direction = line::along(&current.input, gene, together);
                if (!together || direction.len() > 1) && self.follow(goal, &mut current, &direction)
                {
                    break;
                }
            }
        }
        let visitor = self.lab.below(self.goals[goal].visitors.len());
        if let Some(other) = self.goals[goal].visitors.get(visitor) {
            let direction = line::towards(&current.input, other);
            self.follow(goal, &mut current, &direction);
        }
    }

    /// Says whether any point on the line came to the goal's test.
    fn follow(&mut self, goal: usize, current: &mut Attempt, direction: &Direction) -> bool {
        let (start, mut arrived) = (current.clone(), false);
        line::follow(direction, start.miss, |steps| {
            let ran = !self.is_over(goal)
                && self.attempt(&start.input, |_, values| {
                    line::moved(values, direction, steps)
                });
            let miss = self.miss(goal).filter(|_| {
                ran && self
                    .lab
                    .tape
                    .choices
                    .iter()
                    .map(|choice| &choice.value)
                    .ne(&start.input.values)
            })?;
            arrived = true;
            if miss.distance < current.miss.distance {
                *current = Attempt {
                    input: Rc::new(Input::of(&self.lab.tape)),
                    miss,
                };
            }
            Some(miss)
        });
        arrived
    }

    /// Files the latest execution under each goal that it touched.
    fn observe(&mut self, end: &End) {
        self.read_literals();
        let luck = self.lab.random.word() as usize;
        let (lab, trace) = (&*self.lab, self.lab.trace());
        if self.goals.len() < trace.visits.len() {
            self.goals.resize(trace.visits.len(), Goal::default());
        }
        let mut kept = None;
        let mut input = || Rc::clone(kept.get_or_insert_with(|| Rc::new(Input::of(&lab.tape))));
        for &id in trace.touched.iter().filter(|_| end.is_finished()) {
            let (goal, visit) = (&mut self.goals[id], &trace.visits[id]);
            if visit.hits > 0 {
                let owner = &mut goal.owners[if visit.hits < 4 {
                    visit.hits - 1
                } else {
                    (visit.hits.ilog2() + 1).min(7)
                } as usize];
                match *owner {
                    None => {
                        *owner = Some(self.corpus.len());
                        self.corpus.push((id, input()));
                    }
                    Some(place) if lab.tape.choices.len() < self.corpus[place].1.values.len() => {
                        self.corpus[place].1 = input()
                    }
                    Some(_) => {}
                }
            } else if let (Some(miss), None) = (visit.miss, lab.records[id].reached_at) {
                let rank = |miss: &Miss, length: usize| (miss.distance, length);
                let nearest = goal
                    .nearest
                    .as_ref()
                    .map(|it| rank(&it.miss, it.input.values.len()));
                if nearest.is_none() {
                    self.open.push(id);
                }
                if nearest.is_none_or(|nearest| rank(&miss, lab.tape.choices.len()) < nearest) {
                    goal.is_fresh |= nearest.is_none_or(|(distance, _)| miss.distance < distance);
                    goal.nearest = Some(Attempt {
                        input: input(),
                        miss,
                    });
                    goal.sequences = visit
                        .sequences
                        .each_ref()
                        .map(|numbers| numbers.iter().map(|it| it.whole()).collect());
                    if nearest.is_none() {
                        self.hints.learn(
                            miss.pair.into_iter().map(|(_, right)| right),
                            [goal.sequences[1].clone()],
                        );
                    }
                } else if goal.visitors.len() < VISITORS {
                    goal.visitors.push(input());
                } else if luck.is_multiple_of(16) {
                    let visitor = &mut goal.visitors[luck / 16 % VISITORS];
                    // Otherwise they would grow without end.
                    if lab.tape.choices.len() <= visitor.values.len().max(32) {
                        *visitor = input();
                    }
                }
            }
        }
    }

    fn read_literals(&mut self) {
        for (_, function) in &self.lab.trace().functions[self.functions_read..] {
            let words = function
                .words
                .iter()
                .map(|word| word.chars().map(|letter| letter as i128).collect());
            self.hints.learn(function.numbers.iter().copied(), words);
            self.functions_read += 1;
        }
    }
}

impl Hints {
    fn learn(
        &mut self,
        numbers: impl Iterator<Item = Number>,
        words: impl IntoIterator<Item = Vec<i128>>,
    ) {
        for number in numbers {
            if self.numbers.len() < HINT_LIMIT && !self.numbers.contains(&number) {
                self.numbers.push(number);
            }
        }
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            if self.words.len() < HINT_LIMIT && !self.words.contains(&word) {
                self.words.push(word);
            }
        }
    }
}
