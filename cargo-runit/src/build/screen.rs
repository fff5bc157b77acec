//! Looks over a submitted file before the compiler sees it.

use proc_macro2::{Ident, TokenStream, TokenTree};

use super::Remark;
use crate::variants::may_keep_state;

/// The most bytes in a submitted file.
pub const SOURCE_LIMIT: u64 = 1 << 20;
const DEPTH_LIMIT: usize = 256;

/// A file as its writer knows it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub(super) fn remark(self, message: impl AsRef<str>, line: usize) -> Remark {
        Remark::new(message).at(self.name, self.text, line)
    }
}

/// A file that may be compiled.
pub struct Screened<'a> {
    pub source: Source<'a>,
    /// Uses of macros that read files or the environment, as byte offsets and compile errors.
    pub(super) forbidden: Vec<(usize, Remark)>,
    pub may_keep_state: bool,
}

/// The error is why the whole file is refused.
pub fn screen(source: Source<'_>) -> Result<Screened<'_>, Remark> {
    // Positions of tokens are kept for each thread, and would pile up over a class.
    proc_macro2::extra::invalidate_current_thread_spans();
    let tokens: TokenStream = source
        .text
        .parse()
        .map_err(|error: proc_macro2::LexError| {
            source.remark(
                "error: a bracket or a quote here is not matched, or a character is not Rust",
                error.span().start().line,
            )
        })?;
    let mut forbidden = Vec::new();
    let mut open = vec![tokens.clone().into_iter().peekable()];
    while let (depth, Some(level)) = (open.len(), open.last_mut()) {
        match level.next() {
            None => drop(open.pop()),
            Some(TokenTree::Group(group)) if depth >= DEPTH_LIMIT => {
                return Err(source.remark(
                    format!("refused: brackets nest over {DEPTH_LIMIT} deep"),
                    group.span().start().line,
                ));
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter().peekable()),
            Some(TokenTree::Ident(word)) => {
                let next = level.peek().map(|next| {
                    if matches!(next, TokenTree::Group(_)) {
                        "(".to_owned()
                    } else {
                        next.to_string()
                    }
                });
                let is_macro = next.as_deref() == Some("!")
                    && matches!(level.clone().nth(1), Some(TokenTree::Group(_)));
                forbidden.extend(judge(source, &word, next.as_deref(), is_macro)?);
            }
            Some(_) => {}
        }
    }
    Ok(Screened {
        source,
        forbidden,
        may_keep_state: may_keep_state(tokens),
    })
}

fn judge(
    source: Source,
    word: &Ident,
    next: Option<&str>,
    is_macro: bool,
) -> Result<Option<(usize, Remark)>, Remark> {
    let text = word.to_string();
    let remark = |message: String| source.remark(message, word.span().start().line);
    match text.trim_start_matches("r#") {
        "extern" if next == Some("crate") => Ok(None),
        name if matches!(name, "unsafe" | "extern" | "__private")
            || name.starts_with("__runit") =>
        {
            Err(remark(format!(
                "refused: a submission may not use `{name}`"
            )))
        }
        name @ ("include" | "include_str" | "include_bytes" | "env" | "option_env") if is_macro => {
            Ok(Some((
                word.span().byte_range().start,
                remark(format!("error: a submission may not use `{name}!`")),
            )))
        }
        _ => Ok(None),
    }
}
