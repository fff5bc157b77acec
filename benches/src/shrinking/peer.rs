//! The properties that need no recursive generator, drawn with Hegel.

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};

use hegel::generators::{Generator, integers, sampled_from, vecs};
use hegel::{HealthCheck, Hegel, Settings, TestCase, Verbosity};

use super::challenges::text_if;

type Failure = fn(&TestCase) -> Option<String>;

/// Hegel runs its simplest failure last, for its report.
pub fn shrunk(seed: u64, failure: Failure) -> Option<(String, usize)> {
    let (mut last, mut runs) = (None, 0);
    let settings = Settings::new()
        .test_cases(1000)
        .seed(Some(seed))
        .database(None)
        .verbosity(Verbosity::Quiet)
        .print_blob(false);
    let settings = settings
        .suppress_health_check(HealthCheck::all())
        .report_multiple_failures(false);
    let test = |case: TestCase| {
        runs += usize::from(last.is_some());
        if let Some(text) = failure(&case) {
            last = Some(text);
            panic!("the property fails");
        }
    };
    let _ = panic::catch_unwind(AssertUnwindSafe(|| {
        Hegel::new(test).settings(settings).run()
    }));
    Some((last?, runs))
}

pub fn version(name: &str) -> Option<Failure> {
    fn difference(case: &TestCase, forbidden: std::ops::RangeInclusive<u32>) -> Option<String> {
        let [first, second] = [(); 2].map(|()| case.draw(integers::<i32>().min_value(1)));
        text_if(
            first >= 10 && forbidden.contains(&first.abs_diff(second)),
            (first, second),
        )
    }
    fn when<T: std::fmt::Debug>(input: T, fails: fn(&T) -> bool) -> Option<String> {
        text_if(fails(&input), input)
    }
    fn sum(list: &[i16]) -> i16 {
        list.iter().fold(0, |sum, &number| sum.wrapping_add(number))
    }
    Some(match name {
        "reverse" => |case| {
            when(case.draw(vecs(integers::<i32>())), |list| {
                !list.iter().eq(list.iter().rev())
            })
        },
        "distinct" => |case| {
            when(case.draw(vecs(integers::<i32>())), |list| {
                BTreeSet::from_iter(list).len() >= 3
            })
        },
        "large union" => |case| {
            when(case.draw(vecs(vecs(integers::<i32>()))), |lists| {
                BTreeSet::from_iter(lists.concat()).len() > 4
            })
        },
        "nested lists" => |case| {
            when(case.draw(vecs(vecs(integers::<i32>()))), |lists| {
                lists.concat().len() > 10
            })
        },
        "length list" => |case| {
            let length = case.draw(integers::<usize>().min_value(1).max_value(100));
            let lists = vecs(integers::<u32>().max_value(1000))
                .min_size(length)
                .max_size(length);
            when(case.draw(lists), |list| {
                list.iter().any(|&number| number >= 900)
            })
        },
        "bound5" => |case| {
            let lists =
                [(); 5].map(|()| case.draw(vecs(integers::<i16>()).filter(|list| sum(list) < 256)));
            when(lists, |lists| sum(&lists.concat()) >= 5 * 256)
        },
        "deletion" => |case| {
            let list = case.draw(vecs(integers::<i32>()).min_size(1));
            let chosen = case.draw(sampled_from(list.clone()));
            when((list, chosen), |(list, chosen)| {
                list.iter().filter(|&number| number == chosen).count() > 1
            })
        },
        "coupling" => |case| {
            let list = case.draw(vecs(integers::<usize>().max_value(10)));
            case.assume(list.iter().all(|&at| at < list.len()));
            when(list, |list| {
                list.iter()
                    .enumerate()
                    .any(|(own, &at)| at != own && list[at] == own)
            })
        },
        "difference is not zero" => |case| difference(case, 0..=0),
        "difference is not small" => |case| difference(case, 1..=4),
        "difference is not one" => |case| difference(case, 1..=1),
        _ => return None,
    })
}
