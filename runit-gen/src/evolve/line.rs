//! Local search: moves an input along a line, to where a comparison's error should be zero.

use super::gene::{Gene, Input};
use super::measure::{Miss, Number};

/// How far each gene moves for one step.
pub type Direction = Vec<(Gene, f64)>;

/// The most steps of the secant method.
const STEPS: usize = 10;

/// One gene; with `together`, every gene that equals it, so that an equality met earlier still holds.
pub fn along(input: &Input, gene: &Gene, together: bool) -> Direction {
    let step = if gene.coding.is_real() {
        1e-3 * gene.value.real().abs().max(1.0)
    } else {
        1.0
    };
    let moves = |other: &&Gene| other.at == gene.at || together && other.value == gene.value;
    input
        .genes
        .iter()
        .filter(moves)
        .map(|&gene| (gene, step))
        .collect()
}

/// Towards another input that got as far, which keeps the sums and remainders that both satisfy.
pub fn towards(input: &Input, other: &Input) -> Direction {
    let pairs = input
        .genes
        .iter()
        .zip(&other.genes)
        .filter(|(own, other)| own.at == other.at);
    let steps = pairs.map(|(&own, other)| (own, other.value.minus(own.value).real()));
    steps
        .filter(|&(_, step)| step != 0.0 && step.is_finite())
        .collect()
}

/// The step at which a gene's values in these inputs lie, if over 1: a remainder that they all met.
pub fn stride<'a>(gene: &Gene, others: impl Iterator<Item = &'a Input>) -> Option<Direction> {
    let twins = others.filter_map(|other| other.genes.iter().find(|twin| twin.at == gene.at));
    let gaps = twins.map(|twin| twin.value.minus(gene.value).whole().unsigned_abs());
    let divisor = gaps.fold(0, |mut divisor, mut gap| {
        while gap > 0 {
            (divisor, gap) = (gap, divisor % gap);
        }
        divisor
    });
    (divisor > 1 && !gene.coding.is_real()).then(|| vec![(*gene, divisor as f64)])
}

pub fn moved(values: &mut [i128], direction: &Direction, steps: f64) {
    for (gene, step) in direction {
        let by = if gene.coding.is_real() {
            Number::Real(step * steps)
        } else {
            Number::Whole((step * steps).round() as i128)
        };
        gene.set(values, gene.value.plus(by));
    }
}

/// `probe` runs the input so many steps along, and says how it missed, if it got to the test.
pub fn follow(direction: &Direction, start: Miss, mut probe: impl FnMut(f64) -> Option<Miss>) {
    let is_whole = direction.iter().any(|(gene, _)| !gene.coding.is_real());
    let mut at = |steps: f64| Some((steps, probe(steps)?.error));
    let Some(mut latest) = at(1.0).or_else(|| at(-1.0)) else {
        return;
    };
    let mut before = (0.0, start.error);
    for _ in 0..STEPS {
        let slope = (latest.1 - before.1) / (latest.0 - before.0);
        if latest.1.abs() > before.1.abs() {
            (latest, before) = (before, latest);
        }
        let round = |steps: f64| if is_whole { steps.round() } else { steps };
        let aim = round(latest.0 - latest.1 / slope);
        if !aim.is_finite() || aim == latest.0 || aim == before.0 {
            return;
        }
        // The aim may lie beyond a test that comes earlier.
        let halfway =
            Some(round((aim + latest.0) / 2.0)).filter(|&steps| steps != aim && steps != latest.0);
        let Some(next) = at(aim).or_else(|| at(halfway?)) else {
            return;
        };
        if next.1.abs() >= before.1.abs() {
            return;
        }
        (before, latest) = (latest, next);
    }
}
