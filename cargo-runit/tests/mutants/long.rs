//! The mutants of a long function share copies of it, and get the verdicts of having one each.

use crate::support::Package;

/// Its mutants break moves, borrows, initialisation and divergence, far from where they are.
const CODE: &str = r#"
pub fn tally(words: Vec<String>, limit: usize) -> Result<(usize, Vec<String>), String> {
    /* padding */
    let mut kept = Vec::with_capacity(4);
    let mut pair = [(0_usize, 0_u8); 2];
    let (ref mut count, _) = pair[limit % 2];
    let first;
    first = words.len() + 1;
    let title = &format!("{first}").repeat(2);
    let room = if limit > 0 { limit - 1 } else { return Err(title.clone()); };
    'words: for word in words.into_iter().rev().filter(|word| word.len() < 9) {
        if word.starts_with('@') && room > 1 {
            kept.push(word);
            continue;
        }
        match word.len() {
            0 => break 'words,
            1 | 2 => *count += 1,
            size if size > room => *count += size.min(5),
            3 => { *count *= 2; }
            _ => {}
        }
        let Some(letter) = word.chars().skip(1).next() else { continue };
        while *count > 12 {
            *count -= letter.len_utf8();
        }
    }
    Ok((pair[0].0 + first, kept))
}

#[test]
fn tallies() {
    let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    assert_eq!(tally(words("a"), 0), Err("22".into()));
    assert_eq!(tally(words("lost  @x abc abcd ab a"), 4), Ok((20, words("@x"))));
}
"#;

#[test]
fn length_changes_no_verdict() {
    let [short, long] = ["padding".to_owned(), "padding".repeat(300)].map(|padding| {
        let mutants = Package::library(&CODE.replace("padding", &padding))
            .report(&[])
            .mutants();
        Vec::from_iter(
            mutants
                .into_iter()
                .map(|it| (it.line, it.description, it.status)),
        )
    });
    for status in ["Killed", "Survived", "CompileError"] {
        assert!(short.iter().any(|it| it.2 == status), "none is {status}");
    }
    assert_eq!(short.len(), long.len());
    short
        .iter()
        .zip(&long)
        .for_each(|(short, long)| assert_eq!(short, long));
}
