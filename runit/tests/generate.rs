//! What sources draw.

use std::collections::{BTreeSet, HashMap};

use runit::{Generate, Source};

fn sample<T>(mut draw: impl FnMut(&mut Source) -> T) -> Vec<T> {
    (0..2000).map(|seed| draw(&mut Source::new(seed))).collect()
}

#[test]
fn ranges_are_kept_to_and_both_ends_are_reached() {
    for (low, high) in [
        (0, 0),
        (-3, 4),
        (10, 1000),
        (i64::MIN, -5),
        (i64::MIN, i64::MAX),
    ] {
        let drawn = BTreeSet::from_iter(sample(|source| source.range(low..=high)));
        assert_eq!((drawn.first(), drawn.last()), (Some(&low), Some(&high)));
    }
    assert_eq!(
        BTreeSet::from_iter(sample(|source| source.range(1..30))),
        (1..30).collect()
    );
    assert_eq!(
        BTreeSet::from_iter(sample(|source| source.range('a'..'d'))),
        ('a'..'d').collect()
    );
    assert!(
        sample(|source| source.range(-0.5..0.25_f32))
            .iter()
            .all(|x| (-0.5..0.25).contains(x))
    );
    assert!(
        sample(|source| source.range::<f64>(..))
            .iter()
            .all(|x| x.is_finite())
    );
    let lengths = sample(|source| source.vec(2..=5, Source::any::<u8>).len());
    assert_eq!(BTreeSet::from_iter(lengths), (2..=5).collect());
}

#[test]
fn values_favour_edges_small_numbers_and_repeats() {
    let pairs = sample(Source::any::<(i64, i64)>);
    let count = |test: fn(&&(i64, i64)) -> bool| pairs.iter().filter(test).count();
    assert!(count(|(a, _)| *a == i64::MAX) > 20 && count(|(a, _)| *a == i64::MIN) > 20);
    assert!(count(|(a, _)| a.unsigned_abs() < 5) > 200);
    assert!(count(|(a, b)| a == b && a.unsigned_abs() > 1000) > 50);
    assert!(count(|(a, _)| a.unsigned_abs() > 1 << 40) > 500);
    assert!(sample(Source::any::<f64>).iter().any(|x| x.is_nan()));
    assert!(
        sample(Source::any::<String>)
            .iter()
            .any(|text| !text.is_ascii())
    );
}

#[derive(Debug, Generate)]
enum Json {
    Array(Vec<Json>),
    Three(Box<[Json; 3]>),
    Object { entries: HashMap<String, Wrapped> },
    Null,
}

#[derive(Debug, Generate)]
struct Wrapped(Option<Box<Json>>);

impl Json {
    fn size(&self) -> usize {
        1 + match self {
            Json::Array(items) => items.iter().map(Json::size).sum(),
            Json::Three(items) => items.iter().map(Json::size).sum(),
            Json::Object { entries } => entries
                .values()
                .flat_map(|value| &value.0)
                .map(|value| value.size())
                .sum(),
            Json::Null => 0,
        }
    }
}

#[test]
fn recursive_values_grow_and_then_end() {
    let largest = sample(|source| source.any::<Json>().size())
        .into_iter()
        .max()
        .unwrap();
    assert!((100..5000).contains(&largest), "{largest}");
}
