//! Plain values that a function could return in place of doing its work.

use syn::{GenericArgument, PathArguments, PathSegment, Type, TypeParamBound, parse_quote};

use crate::tokens::compact;

/// The most values for one type.
const LIMIT: usize = 6;

pub fn values(ty: &Type) -> Vec<String> {
    let mut values = match ty {
        Type::Never(_) => Vec::new(),
        Type::Paren(inner) => values(&inner.elem),
        Type::Tuple(tuple) => {
            let close = if tuple.elems.len() == 1 { ",)" } else { ")" };
            wrapped("(", product(tuple.elems.iter()), close)
        }
        Type::Array(array) => wrapped(
            "[",
            values(&array.elem),
            &format!("; {}]", compact(&array.len)),
        ),
        Type::Reference(reference) => match &*reference.elem {
            Type::Path(it) if it.path.is_ident("str") => list(["\"\"", "\"xyzzy\""]),
            Type::Slice(slice) => [
                list(["Vec::leak(Vec::new())"]),
                wrapped("Vec::leak(vec![", values(&slice.elem), "])"),
            ]
            .concat(),
            other => wrapped("Box::leak(Box::new(", values(other), "))"),
        },
        Type::ImplTrait(bounds) => {
            let item = bounds.bounds.iter().find_map(|bound| match bound {
                TypeParamBound::Trait(bound) => arguments(
                    bound
                        .path
                        .segments
                        .last()
                        .filter(|last| last.ident.to_string().ends_with("Iterator"))?,
                )
                .pop(),
                _ => None,
            });
            item.map_or(Vec::new(), |item| {
                [
                    list(["std::iter::empty()"]),
                    wrapped("std::iter::once(", values(item), ")"),
                ]
                .concat()
            })
        }
        Type::Path(path) => path.path.segments.last().map_or(Vec::new(), named),
        _ => list(["Default::default()"]),
    };
    values.truncate(LIMIT);
    values
}

fn named(ty: &PathSegment) -> Vec<String> {
    let (name, arguments) = (ty.ident.to_string(), arguments(ty));
    let first = || {
        arguments
            .first()
            .map_or(list(["Default::default()"]), |first| values(first))
    };
    match name.as_str() {
        "bool" => list(["true", "false"]),
        "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => list(["0", "1"]),
        "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => list(["0", "1", "-1"]),
        "f32" | "f64" => list(["0.0", "1.0", "-1.0"]),
        "String" => list(["String::new()", "\"xyzzy\".into()"]),
        "Ordering" => wrapped(
            "core::cmp::Ordering::",
            list(["Less", "Equal", "Greater"]),
            "",
        ),
        "Option" => [list(["None"]), wrapped("Some(", first(), ")")].concat(),
        "Result" => wrapped("Ok(", first(), ")"),
        "Vec" => [list(["vec![]"]), wrapped("vec![", first(), "]")].concat(),
        "Cow" => arguments.first().map_or(Vec::new(), |ty| {
            wrapped("Cow::Borrowed(", values(&parse_quote!(&#ty)), ")")
        }),
        "Box" | "Rc" | "Arc" | "Cell" | "RefCell" | "Mutex" | "RwLock" => {
            wrapped(&format!("{name}::new("), first(), ")")
        }
        "VecDeque" | "LinkedList" | "BinaryHeap" | "BTreeSet" | "HashSet" => [
            list(["Default::default()"]),
            wrapped("FromIterator::from_iter([", first(), "])"),
        ]
        .concat(),
        "BTreeMap" | "HashMap" => [
            list(["Default::default()"]),
            wrapped(
                "FromIterator::from_iter([(",
                product(arguments.iter().copied().take(2)),
                ")])",
            ),
        ]
        .concat(),
        _ if name.starts_with("NonZero") => list(["1.try_into().unwrap()"]),
        _ => list(["Default::default()"]),
    }
}

fn arguments(ty: &PathSegment) -> Vec<&Type> {
    let PathArguments::AngleBracketed(list) = &ty.arguments else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        GenericArgument::AssocType(binding) => Some(&binding.ty),
        _ => None,
    });
    types.collect()
}

fn list<const N: usize>(values: [&str; N]) -> Vec<String> {
    values.map(String::from).into()
}

fn wrapped(open: &str, values: Vec<String>, close: &str) -> Vec<String> {
    values
        .iter()
        .map(|value| format!("{open}{value}{close}"))
        .collect()
}

/// Each with a value of every type, between commas.
fn product<'a>(types: impl Iterator<Item = &'a Type>) -> Vec<String> {
    let joined = types.map(values).reduce(|starts, ends| {
        starts
            .iter()
            .flat_map(|start| wrapped(&format!("{start}, "), ends.clone(), ""))
            .take(LIMIT)
            .collect()
    });
    joined.unwrap_or(list([""]))
}
