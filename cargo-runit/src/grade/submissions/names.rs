//! Sees through what browsers, editors and platforms do to a file's name.

use unicode_normalization::UnicodeNormalization;

const UUID_GROUPS: [usize; 5] = [8, 4, 4, 4, 12];

/// One spelling for each accented letter, and nothing that a terminal would obey.
pub fn readable(name: &str) -> String {
    name.nfc().filter(|c| !c.is_control()).collect()
}

pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX" || name == "target"
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A Rust file's name in lower case, without `.rs` or `.rs.txt`.
pub fn source_stem(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let stem = match name.strip_suffix(".txt") {
        // A second `a.rs.txt` is renamed `a.rs-1.txt`.
        Some(stem) => stem.contains(".rs").then_some(stem),
        None => name.strip_suffix(".rs"),
    };
    Some(stem?.replace(".rs", ""))
}

/// Which of `wanted` a file of this name is. The longest wins: `part10.rs` is no copy of `part1.rs`.
pub fn stands_for<'a>(name: &str, wanted: &[&'a str]) -> Option<&'a str> {
    let stem = source_stem(name)?;
    let own = letters(&without_uuid(stem.trim_start_matches("copy of ")));
    let fits = wanted.iter().filter_map(|&file| {
        let plain = letters(&source_stem(file)?);
        let added = own.strip_prefix(&plain)?.replace("copy", "");
        (added.is_empty() || is_number(&added)).then_some((plain.len(), file))
    });
    fits.max().map(|(_, file)| file)
}

fn letters(text: &str) -> String {
    text.nfd().filter(|c| c.is_alphanumeric()).collect()
}

fn without_uuid(stem: &str) -> String {
    let mut parts: Vec<_> = stem.split('-').collect();
    let uuid = parts.windows(UUID_GROUPS.len()).position(|groups| {
        groups.iter().map(|group| group.len()).eq(UUID_GROUPS)
            && groups.concat().bytes().all(|byte| byte.is_ascii_hexdigit())
    });
    if let Some(start) = uuid {
        parts.drain(start..start + UUID_GROUPS.len());
    }
    parts.join("-")
}
