//! Finds what the grader would refuse, ignore or report in the two files that you hand in.

use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const GRAPH: &str = "src/graph.rs";
const SUITE: &str = "tests/graphtest.rs";
const PLEDGE: &str =
    "I wrote this file myself, and I gave and took no help that the course forbids.";
const MAX_BYTES: usize = 1 << 20;

#[test]
fn files_carry_the_pledge() {
    for file in [GRAPH, SUITE] {
        assert!(
            read(file).contains(PLEDGE),
            "{file} lacks the pledge. If it is true, add this line:\n// {PLEDGE}"
        );
    }
}

#[test]
fn files_are_small_enough() {
    for file in [GRAPH, SUITE] {
        assert!(read(file).len() <= MAX_BYTES, "{file} is over 1 MiB");
    }
}

#[test]
fn suite_has_few_enough_tests() {
    let tests = read(SUITE).matches("fn test").count();
    assert!(tests <= 5000, "{SUITE} has over 5,000 tests");
}

#[test]
fn brackets_are_shallow_enough() {
    fn depth(code: TokenStream) -> usize {
        let within = |token| match token {
            TokenTree::Group(group) => 1 + depth(group.stream()),
            _ => 0,
        };
        code.into_iter().map(within).max().unwrap_or(0)
    }
    for file in [GRAPH, SUITE] {
        let code = read(file).parse().unwrap_or_default();
        assert!(depth(code) < 256, "{file} nests brackets too deep");
    }
}

#[test]
fn files_use_nothing_that_is_refused() {
    forbid(&[GRAPH, SUITE], |tokens| {
        let word = word(tokens.first());
        let refused = match (word.as_str(), &tokens[1..]) {
            ("unsafe" | "include_str" | "include_bytes" | "__private", _) => word,
            ("include" | "env" | "option_env", [bang, TokenTree::Group(_), ..])
                if is(bang, '!') =>
            {
                word + "!"
            }
            ("extern", [next, ..]) if next.to_string() != "crate" => word,
            (name, _) if name.starts_with("__runit") => word,
            ("mod", [name, end, ..]) if is(end, ';') => format!("mod {name};"),
            _ => return None,
        };
        Some(format!("the grader refuses `{refused}`"))
    });
}

#[test]
fn files_use_no_other_crate() {
    forbid(&[GRAPH, SUITE], |tokens| {
        let [first, second, third] = [0, 1, 2].map(|at| word(tokens.get(at)));
        let name = match [first.as_str(), second.as_str(), third.as_str()] {
            [
                "extern",
                "crate",
                "std" | "core" | "alloc" | "graph" | "runit",
            ] => return None,
            ["extern", "crate", name] | [name @ "proc_macro2", ..] => name,
            _ => return None,
        };
        Some(format!("the grader does not provide the crate `{name}`"))
    });
}

/// The compiler finds a crate that is not in the manifest, so the manifest must not gain any.
#[test]
fn manifest_adds_no_crate() {
    let manifest = read("Cargo.toml");
    let mut table = "";
    for line in manifest.lines() {
        let line = line.split('#').next().unwrap_or_default().trim();
        let name = if line.starts_with('[') {
            table = line.trim_matches(['[', ']']);
            table.split_once("dependencies.").map(|(_, name)| name)
        } else if table.ends_with("dependencies") {
            line.split_once(['=', '.']).map(|(name, _)| name.trim())
        } else {
            None
        };
        if let Some(name) = name {
            assert!(
                table.starts_with("dev-") && ["runit", "proc-macro2"].contains(&name),
                "Cargo.toml adds `{name}` to [{table}], where the grader will not have it"
            );
        }
    }
}

#[test]
fn suite_has_no_plain_tests() {
    forbid(&[SUITE], |tokens| match tokens {
        [hash, TokenTree::Group(attribute), ..]
            if is(hash, '#')
                && attribute.delimiter() == Delimiter::Bracket
                && attribute.stream().to_string() == "test" =>
        {
            Some("a #[test] function is not graded; make it a method of your suite".to_string())
        }
        _ => None,
    });
}

/// Looks at the code from one token onwards, and says what is wrong there.
type Rule = fn(&[TokenTree]) -> Option<String>;

/// Fails with each place in `files` that breaks `rule`. Comments and strings never do.
fn forbid(files: &[&str], rule: Rule) {
    let mut faults = Vec::new();
    for file in files {
        match read(file).parse() {
            Ok(code) => scan(file, code, rule, &mut faults),
            Err(error) => faults.push(format!("{file} is not valid Rust: {error}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn scan(file: &str, code: TokenStream, rule: Rule, faults: &mut Vec<String>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        if let Some(fault) = rule(&tokens[at..]) {
            faults.push(format!("{file}:{}: {fault}", token.span().start().line));
        }
        if let TokenTree::Group(group) = token {
            scan(file, group.stream(), rule, faults);
        }
    }
}

/// The name or keyword that `token` spells, or an empty string.
fn word(token: Option<&TokenTree>) -> String {
    match token {
        Some(TokenTree::Ident(name)) => name.to_string().trim_start_matches("r#").to_string(),
        _ => String::new(),
    }
}

fn is(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap_or_else(|error| panic!("cannot read {file}: {error}"))
}
