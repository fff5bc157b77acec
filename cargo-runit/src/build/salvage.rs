//! Cuts the items that do not compile out of a suite, so that the other tests still count.

use std::ops::Range;

use super::Remark;
use super::items::{GLOB, Item, Within, find_items, find_marks};

/// A test that was cut out.
#[derive(Clone)]
pub struct Dropped {
    pub suite: String,
    pub name: String,
    pub errors: Vec<Remark>,
}

pub struct Salvage {
    /// The source, with spaces for what was cut, so that nothing moves.
    pub text: String,
    /// Each after the items inside it.
    items: Vec<Item>,
    /// The errors of each item that was cut, by name.
    cut: Vec<(String, Vec<Remark>)>,
    pub dropped: Vec<Dropped>,
}

impl Salvage {
    pub fn new(text: &str) -> Salvage {
        Salvage {
            text: text.to_owned(),
            items: Vec::new(),
            cut: Vec::new(),
            dropped: Vec::new(),
        }
    }

    /// Cuts the item around each error, given by the bytes that it points to. Returns whether any was cut.
    pub fn cut(&mut self, errors: &[(Vec<usize>, Remark)]) -> bool {
        if self.items.is_empty() {
            find_items(
                self.text.parse().unwrap_or_default(),
                Within::Module,
                &mut self.items,
            );
        }
        let mut blamed: Vec<Vec<Remark>> = vec![Vec::new(); self.items.len()];
        for (bytes, remark) in errors {
            let around = |byte| self.items.iter().position(|item| item.bytes.contains(byte));
            if let Some(at) = bytes
                .iter()
                .find_map(around)
                .filter(|&at| !self.items[at].is_essential)
            {
                // The student's mistake is in the helper that was cut, not in the call of it.
                let cause = self.cut.iter().find(|(name, _)| {
                    remark.message.contains(&if name == GLOB {
                        "cannot find".to_owned()
                    } else {
                        format!("`{name}`")
                    })
                });
                blamed[at].extend(cause.map_or(vec![remark.clone()], |(_, errors)| errors.clone()));
            }
        }
        let before = self.cut.len();
        for (item, mut errors) in self
            .items
            .iter()
            .zip(blamed)
            .filter(|(_, errors)| !errors.is_empty())
        {
            errors.dedup();
            errors.truncate(3);
            let blank: String = self.text[item.bytes.clone()]
                .bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
                .collect();
            self.text.replace_range(item.bytes.clone(), &blank);
            if let Some(suite) = item.suite.clone() {
                self.dropped.push(Dropped {
                    suite,
                    name: item.name.clone(),
                    errors: errors.clone(),
                });
            }
            self.cut.push((item.name.clone(), errors));
        }
        self.cut_emptied_suites();
        self.cut.len() > before
    }

    /// A block with no test left would be one more error.
    fn cut_emptied_suites(&mut self) {
        let is_live_test =
            |item: &Item| item.suite.is_some() && !self.text[item.bytes.clone()].trim().is_empty();
        let is_emptied = |(mark, block): &(Range<usize>, Range<usize>)| {
            let mut inside = self
                .items
                .iter()
                .filter(|item| block.contains(&item.bytes.start));
            !mark.is_empty()
                && inside.clone().any(|item| item.suite.is_some())
                && !inside.any(is_live_test)
        };
        let mut marks = Vec::new();
        find_marks(self.text.parse().unwrap_or_default(), &mut marks);
        marks.retain(is_emptied);
        marks.into_iter().for_each(|(mark, _)| {
            self.text
                .replace_range(mark.clone(), &" ".repeat(mark.len()))
        });
    }
}
