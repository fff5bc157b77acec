//! Turns what a search kept into few and small cases, and into findings.

use std::collections::BTreeSet;

use super::call::End;
use super::cover;
use super::lab::{Lab, PATIENT_STEPS, Specimen};
use super::report::{Branch, Case, Ending, Report};
use crate::Source;
use crate::shrink::simplest;

/// How many inputs that did not end are looked into, each on a path of its own.
const SUSPECTS: usize = 6;
/// How often a case is run, to see that its result repeats.
const REPEATS: usize = 8;
/// The most steps spent on making one input small.
const SHRINK_STEPS: u64 = 20_000_000;

pub fn report(mut lab: Lab) -> Report {
    let mut specimens = std::mem::take(&mut lab.specimens);
    specimens.sort_by_key(|specimen| specimen.tape.choices.len());
    // A function first met from here on was reached by no counted execution.
    let functions = lab.trace().functions.clone();
    let (mut goals, mut branches) = (Vec::new(), Vec::new());
    for (base, function) in &functions {
        for (id, goal) in (*base..).zip(function.goals) {
            let record = lab.records.get(id).cloned().unwrap_or_default();
            goals.push(id);
            branches.push(Branch {
                function: function.name,
                file: function.file,
                line: goal.line,
                label: goal.label,
                is_condition: goal.is_condition,
                reached_at: record.reached_at,
                inputs: record.inputs,
            });
        }
    }
    let place = |goal: &usize| goals.iter().position(|other| other == goal);
    let mut cases = Vec::new();
    for (specimen, own) in cover(&mut lab, &specimens) {
        let places = own.iter().filter_map(place);
        let branch = places.max_by_key(|&at| {
            (
                !branches[at].is_condition,
                branches[at].label.ends_with("true"),
                at,
            )
        });
        cases.push(Case {
            branch,
            ..observed(&mut lab, &specimen)
        });
    }
    cases.sort_by_key(|case| case.branch);
    Report {
        complexity: functions
            .first()
            .map_or(0, |(_, function)| function.complexity),
        findings: findings(&mut lab, &specimens),
        executions: lab.executions,
        generations: lab.generations,
        branches,
        cases,
    }
}

/// Each case, with the goals that it alone reaches. One that panics is kept only for what no other reaches.
fn cover(lab: &mut Lab, specimens: &[Specimen]) -> Vec<(Specimen, Vec<usize>)> {
    let returned = specimens
        .iter()
        .filter(|specimen| specimen.end == End::Returned);
    let calm: BTreeSet<_> = returned.flat_map(|specimen| &specimen.goals).collect();
    let counted = |specimen: &Specimen, goal: &usize| {
        specimen.end == End::Returned || specimen.end.is_finished() && !calm.contains(goal)
    };
    let credit = |specimen: &Specimen| {
        specimen
            .goals
            .iter()
            .copied()
            .filter(|goal| counted(specimen, goal))
            .collect::<Vec<_>>()
    };
    let sets: Vec<_> = specimens.iter().map(credit).collect();
    let chosen = cover::fewest(
        &mut lab.random,
        &sets.iter().map(Vec::as_slice).collect::<Vec<_>>(),
    );
    let mut credits: Vec<_> = chosen.iter().map(|&at| sets[at].clone()).collect();
    let own = |credits: &[Vec<usize>], at: usize| {
        let is_shared =
            |goal: &usize| credits.iter().filter(|goals| goals.contains(goal)).count() > 1;
        credits[at]
            .iter()
            .copied()
            .filter(|goal| !is_shared(goal))
            .collect::<Vec<_>>()
    };
    let mut cases = Vec::new();
    for (at, &specimen) in chosen.iter().enumerate() {
        let needed = own(&credits, at);
        let small = shrunk(lab, &specimens[specimen], &needed);
        credits[at] = if needed.is_empty() {
            Vec::new()
        } else {
            credit(&small)
        };
        cases.extend((!needed.is_empty()).then_some((small, needed)));
    }
    cases
}

/// The simplest input that ends alike and still reaches `needed`.
fn shrunk(lab: &mut Lab, specimen: &Specimen, needed: &[usize]) -> Specimen {
    let (steps, mut spent, mut goals) = (lab.steps, 0, specimen.goals.clone());
    let tape = simplest(specimen.tape.record(), &mut |source| {
        if spent > SHRINK_STEPS {
            return false;
        }
        let end = lab.call(source, steps, None);
        spent += steps - lab.trace().steps_left;
        end == specimen.end && needed.iter().all(|&goal| lab.trace().visits[goal].hits > 0)
    });
    if tape.is_simpler_than(&specimen.tape) {
        lab.call(&mut Source::replaying(&tape.values()), steps, None);
        goals = lab.trace().hit_goals().collect();
    }
    Specimen {
        tape,
        goals,
        end: specimen.end.clone(),
    }
}

fn observed(lab: &mut Lab, specimen: &Specimen) -> Case {
    let mut run = || {
        let mut case = Case::blank();
        match lab.call(
            &mut Source::replaying(&specimen.tape.values()),
            10 * PATIENT_STEPS,
            Some(&mut case),
        ) {
            End::OutOfSteps => case.ending = Ending::Hung,
            End::OutOfStack => case.ending = Ending::Overflowed,
            _ => {}
        }
        case
    };
    let case = run();
    let varies = specimen.end == End::Returned && (1..REPEATS).any(|_| run().ending != case.ending);
    if varies {
        Case {
            ending: Ending::Varied,
            ..case
        }
    } else {
        case
    }
}

fn findings(lab: &mut Lab, specimens: &[Specimen]) -> Vec<Case> {
    let (mut found, mut ends, mut suspects) = (Vec::<Case>::new(), vec![&End::Returned], 0);
    for specimen in specimens {
        suspects += usize::from(!specimen.end.is_finished());
        if ends.contains(&&specimen.end) || !specimen.end.is_finished() && suspects > SUSPECTS {
            continue;
        }
        // A loop that is merely long shrinks to just over the search's limit, and then ends.
        let path = if specimen.end.is_finished() {
            &[][..]
        } else {
            &specimen.goals
        };
        let small = shrunk(lab, specimen, path);
        let case = observed(lab, &small);
        if !matches!(case.ending, Ending::Returned(_) | Ending::Varied) {
            ends.push(&specimen.end);
            found.extend(
                found
                    .iter()
                    .all(|other| other.ending != case.ending)
                    .then_some(case),
            );
        }
    }
    found
}
