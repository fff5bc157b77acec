//! Lays out values for the report, cutting long ones around their first difference.

use std::collections::HashSet;

/// The most characters of a value on one line.
const WIDTH: usize = 72;
/// How many characters before a difference are shown.
const LEAD: usize = 28;

pub fn named(name: &str, value: &str) -> String {
    format!("{name} = {}", window(value, 0, 2 * WIDTH))
}

pub fn lines(left: &str, right: &str) -> Vec<String> {
    let pair = |from| {
        vec![
            format!("left:  {}", window(left, from, WIDTH)),
            format!("right: {}", window(right, from, WIDTH)),
        ]
    };
    if left == right || left.len().max(right.len()) <= WIDTH {
        return pair(0);
    }
    if let Some(lines) = unordered(left, right) {
        return [pair(0), lines].concat();
    }
    let same = left
        .chars()
        .zip(right.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let from = if same > WIDTH - LEAD / 2 {
        same - LEAD
    } else {
        0
    };
    let indent = "right: ".len() + same - from + if from > 0 { "...".len() } else { 0 };
    let mut lines = pair(from);
    lines.push(format!(
        "{:indent$}^ first difference{}",
        "",
        position(left, right)
    ));
    lines
}

fn window(text: &str, from: usize, width: usize) -> String {
    let mut rest = text.chars().skip(from);
    let shown: String = rest
        .by_ref()
        .take(width)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{shown}{}", dots(from > 0), dots(rest.next().is_some()))
}

/// Where two lists or two strings of several lines first differ.
fn position(left: &str, right: &str) -> String {
    if let (Some(left), Some(right)) = (elements(left, '['), elements(right, '[')) {
        let index = left.iter().zip(&right).take_while(|(a, b)| a == b).count();
        return match (left.len(), right.len()) {
            (a, b) if a == b => format!(", at index {index}"),
            (a, b) => format!(", at index {index}; the lengths are {a} and {b}"),
        };
    }
    if left.starts_with('"') && left.contains("\\n") {
        let same = left
            .split("\\n")
            .zip(right.split("\\n"))
            .take_while(|(a, b)| a == b)
            .count();
        return format!(", in line {}", same + 1);
    }
    String::new()
}

/// Sets and maps print in any order, so what matters is which entries only one of them has.
fn unordered(left: &str, right: &str) -> Option<Vec<String>> {
    let (left, right) = (elements(left, '{')?, elements(right, '{')?);
    let only = |side: &str, own: &[&str], other: &[&str]| {
        let other: HashSet<_> = other.iter().collect();
        let mut extra: Vec<&str> = own
            .iter()
            .filter(|entry| !other.contains(entry))
            .copied()
            .collect();
        extra.sort_unstable();
        (!extra.is_empty()).then(|| format!("only {side} {}", window(&extra.join(", "), 0, WIDTH)))
    };
    Some(
        [only("left: ", &left, &right), only("right:", &right, &left)]
            .into_iter()
            .flatten()
            .collect(),
    )
}

/// The elements of a whole collection that opens with `bracket`, perhaps inside `Some` or `Ok`.
fn elements(text: &str, bracket: char) -> Option<Vec<&str>> {
    let text = ["Some(", "Ok("]
        .iter()
        .fold(text, |text, wrapper| text.trim_start_matches(wrapper));
    let text = text.strip_prefix(bracket)?;
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut escaped) = (None, false);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), b'\\') => escaped = true,
            (Some(open), _) if byte == open => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') if depth > 0 => depth -= 1,
            (None, b',' | b']' | b'}') if depth == 0 => {
                found.extend(Some(text[start..at].trim()).filter(|element| !element.is_empty()));
                start = at + 1;
                if byte != b',' {
                    return Some(found);
                }
            }
            _ => {}
        }
    }
    None
}
