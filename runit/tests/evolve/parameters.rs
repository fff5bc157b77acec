//! The search finds a needle in each kind of parameter.

use runit::Generate;
use runit::evolve::{Ending, Fitness, Function, Genetic, Method, Search};

#[derive(Debug, Generate)]
enum Shape {
    Dot,
    Circle(u32),
    Group(Box<Shape>),
}

#[runit::trace]
mod needles {
    use super::Shape;

    pub(super) fn shape(shape: Shape) -> bool {
        if let Shape::Group(inner) = shape
            && let Shape::Circle(radius) = *inner
            && radius == 31_337
        {
            return true;
        }
        false
    }

    pub fn array(a: [i32; 3]) -> bool {
        a[0] == 9001 && a[1] == -77 && a[2] == a[0] + a[1]
    }

    pub fn list(list: Vec<u16>) -> bool {
        list.len() == 3 && list[2] == 4242
    }

    pub fn text(text: String) -> bool {
        text == "open sesame"
    }

    pub fn prefix(text: String) -> bool {
        text.starts_with("GET /") && text.len() == 5
    }

    pub fn float(x: f64) -> bool {
        x * 2.0 > 2469.0 && x < 1234.6
    }

    pub fn boxed(n: Option<Box<i64>>) -> bool {
        n.is_some_and(|n| *n / 3 == 1_000_000_007)
    }

    pub fn letter(letter: char) -> bool {
        letter == 'λ'
    }
}

/// The input of the case that returns `true`.
#[track_caller]
fn needle<A>(function: impl Function<A> + Sync) -> String {
    let report = Search {
        budget: 10_000,
        ..Search::default()
    }
    .run(function);
    let found = report
        .cases
        .iter()
        .find(|case| case.ending == Ending::Returned("true".into()));
    found
        .unwrap_or_else(|| panic!("{report:?}"))
        .input
        .join(", ")
}

#[test]
fn an_enum() {
    assert_eq!(needle(needles::shape), "Group(Circle(31337))");
}

#[test]
fn an_array() {
    assert_eq!(needle(needles::array), "[9001, -77, 8924]");
}

#[test]
fn a_list() {
    assert_eq!(needle(needles::list), "[0, 0, 4242]");
}

#[test]
fn a_string() {
    assert_eq!(needle(needles::text), "\"open sesame\"");
}

#[test]
fn a_prefix() {
    assert_eq!(needle(needles::prefix), "\"GET /\"");
}

#[test]
fn a_float() {
    let x: f64 = needle(needles::float).parse().unwrap();
    assert!(1234.5 < x && x < 1234.6, "{x}");
}

#[test]
fn a_box() {
    assert_eq!(needle(needles::boxed), "Some(3000000021)");
}

#[test]
fn a_char() {
    assert_eq!(needle(needles::letter), "'λ'");
}

#[test]
fn bits_can_code_every_type() {
    #[runit::trace]
    fn mixed(shape: Shape, bytes: [u8; 2], text: String, x: f64) -> bool {
        match shape {
            Shape::Dot => bytes[0] < bytes[1],
            Shape::Circle(_) => text.len() > 1,
            Shape::Group(_) => x < 0.0,
        }
    }
    let method = Method::Genetic(Genetic::new(Fitness::Lbtpb));
    let report = Search {
        budget: 1000,
        method,
        ..Search::default()
    }
    .run(mixed);
    assert_eq!((report.covered(), report.total()), (4, 4));
}
