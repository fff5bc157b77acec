//! The names that a user may have meant.

/// Likeliest first. A path is as near as it or its last part is.
fn ranked<N: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = N>) -> Vec<(f64, N)> {
    let likeness = |name: &str| strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase());
    let scored = names.into_iter().map(|name| {
        let last = name.as_ref().rsplit([':', '/']).next().unwrap_or_default();
        (likeness(name.as_ref()).max(likeness(last)), name)
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
}

/// A few of `names`, between commas.
pub fn nearest(wrong: &str, names: impl IntoIterator<Item = String>) -> String {
    let few = ranked(wrong, names).into_iter().take(5);
    Vec::from_iter(few.map(|(_, name)| name)).join(", ")
}

/// The end of a message, if one of `names` is close.
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    match ranked(wrong, names).first() {
        Some((0.75.., name)) => format!("\n  = help: did you mean `{name}`?"),
        _ => String::new(),
    }
}
