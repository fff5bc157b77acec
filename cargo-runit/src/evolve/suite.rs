//! Writes the cases as a suite.

use std::collections::{BTreeSet, HashMap};

use heck::ToUpperCamelCase;
use quote::ToTokens;
use syn::{Item, ReturnType, Type};

use super::report::{Case, Ending, Report};
use super::target::{Parameter, Passing, Shape, Target, type_name};
use super::title::title;
use crate::excerpt::clipped;
use crate::tokens::{compact, words};

/// Types whose `Debug` text is also an expression.
const PLAIN: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 bool char str static Option Result";

/// How the suite gets at the function.
pub enum Access {
    /// As a test of this library.
    Library(String),
    /// Through the file at this path.
    File(String),
    /// As a module beside it.
    Beside,
}

pub struct Suite<'a> {
    pub target: &'a Target<'a>,
    pub report: &'a Report,
    /// Whether values of the user's own types are spelled out. That needs their fields to be public.
    pub spells_types: bool,
    pub is_2015: bool,
}

impl Suite<'_> {
    pub fn text(&self, access: &Access) -> String {
        let (target, report) = (self.target, self.report);
        let name = target.function.name();
        let mut text = format!(
            "// Written by `cargo runit evolve`. It records the present behaviour of `{name}`, which may be\n\
             // wrong: read each value before you trust it.\n"
        );
        let is_panic = |case: &&Case| matches!(case.ending, Ending::Panicked(_));
        let notes = report
            .missed()
            .filter(|it| !it.condition)
            .map(|branch| format!("Not reached: {}", branch.line()));
        let notes = notes.chain(
            report
                .findings
                .iter()
                .filter(|case| !is_panic(case))
                .map(|case| format!("Not run: {}", case.line(target))),
        );
        text.extend(notes.map(|note| format!("// {note}\n")));

        let is_new = |case: &&Case| report.cases.iter().all(|other| other.input != case.input);
        let (mut tests, mut uses) = (Vec::new(), HashMap::new());
        for case in report
            .cases
            .iter()
            .chain(report.findings.iter().filter(is_panic).filter(is_new))
        {
            let (name, comment) = title(target, report, case);
            let count = uses
                .entry(name.clone())
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let suffix = if *count > 1 {
                format!("_case_{count}")
            } else {
                String::new()
            };
            tests.push(format!(
                "    /// {comment}\n    fn {name}{suffix}(&self) {{\n        {}\n    }}\n",
                self.statements(case).join("\n        ")
            ));
        }
        let tests = tests.join("\n");
        let suite = name.to_upper_camel_case() + "Test";
        text + &format!(
            "\n{}use runit::TestSuite;\n\n#[derive(Default)]\nstruct {suite};\n\nimpl TestSuite for {suite} {{}}\n\n#[runit::suite]\nimpl {suite} {{\n{tests}}}\n",
            self.imports(access, &tests)
        )
    }

    fn imports(&self, access: &Access, tests: &str) -> String {
        let (mut text, top) = match access {
            Access::Library(name) if self.is_2015 => (
                format!("extern crate runit;\nextern crate {name};\n\n"),
                name.as_str(),
            ),
            Access::Library(name) => (String::new(), name.as_str()),
            Access::File(path) => (
                format!("#[allow(dead_code)]\n#[path = {path:?}]\nmod subject;\n\n"),
                "subject",
            ),
            Access::Beside => ("use super::*;\n".into(), "crate"),
        };
        let (function, is_beside) = (self.target.function, matches!(access, Access::Beside));
        let used = words(tests.parse().unwrap_or_default());
        let mut names = BTreeSet::new();
        // What is in a private module is looked for at the top, where it is usually exported.
        let mut import = |path: &[String], is_public: bool, name: String| {
            let path = if is_public || is_beside { path } else { &[] };
            names.insert([&[top.to_owned()], path, &[name]].concat().join("::"));
        };
        if function.owner.is_none() && !is_beside {
            import(
                &function.module.path,
                function.module.is_public,
                function.name(),
            );
        }
        for (item, module) in &self.target.sources.types {
            let is_needed = |name: &String| {
                used.contains(name) && !(is_beside && module.path == function.module.path)
            };
            type_name(item)
                .filter(is_needed)
                .into_iter()
                .for_each(|name| import(&module.path, module.is_public, name));
        }
        text.extend(names.iter().map(|name| format!("use {name};\n")));
        text
    }

    fn statements(&self, case: &Case) -> Vec<String> {
        let (mut statements, mut arguments, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        for ((parameter, (code, choices)), debug) in self
            .target
            .parameters
            .iter()
            .zip(&case.code)
            .zip(&case.input)
        {
            let value = self.value(parameter, code.as_deref(), choices);
            let name = if parameter.name == "self" {
                "this"
            } else {
                &parameter.name
            };
            if Some(&value) != code.as_ref() {
                statements.push(format!("// {name} = {}", clipped(debug.as_bytes(), 200)));
            }
            arguments.push(match (parameter.passing, parameter.shape) {
                (Passing::Value, _) => value,
                (Passing::Mutable, _) => {
                    statements.push(format!("let mut {name} = {value};"));
                    changed.push((name.to_owned(), syn::parse_str(&parameter.owned).ok()));
                    format!("&mut {name}")
                }
                (_, Shape::Str) => value.trim_end_matches(".to_string()").into(),
                (_, Shape::Slice) => format!("&{}", value.strip_prefix("vec!").unwrap_or(&value)),
                _ => format!("&{value}"),
            });
        }
        let call = format!("{}({})", self.target.path(), arguments.join(", "));
        match (&case.ending, &self.target.function.signature.output) {
            (Ending::Returned(text), output) => {
                let mut values = Case::values(text);
                statements.push(match (values.next(), output) {
                    (Some(value), ReturnType::Type(_, ty)) => self.check(&call, Some(ty), value),
                    _ => format!("{call};"),
                });
                statements.extend(
                    changed
                        .iter()
                        .zip(values)
                        .map(|((name, ty), value)| self.check(name, ty.as_ref(), value)),
                );
            }
            (Ending::Panicked(_), _) => {
                statements.push(format!(
                    "// It {}",
                    clipped(case.output(self.target).as_bytes(), 200)
                ));
                statements.push(format!("self.assert_panics(|| {{ let _ = {call}; }});"));
            }
            _ => statements.extend([
                "// The result differs from call to call, so only a panic fails this.".into(),
                format!("let _ = {call};"),
            ]),
        }
        statements
    }

    fn value(&self, parameter: &Parameter, code: Option<&str>, choices: &str) -> String {
        let own_types: BTreeSet<_> = self
            .target
            .sources
            .types
            .iter()
            .filter_map(|(item, _)| type_name(item))
            .collect();
        let is_usable = |code: &&str| {
            self.spells_types || words(code.parse().unwrap_or_default()).is_disjoint(&own_types)
        };
        let ty = if parameter.shape == Shape::Slice {
            "::<Vec<_>>"
        } else {
            ""
        };
        code.filter(is_usable).map_or_else(
            || format!("runit::Source::replaying(&{choices}).any{ty}()"),
            str::to_owned,
        )
    }

    /// Compares with the value itself where its `Debug` text is an expression, and otherwise with that text.
    fn check(&self, actual: &str, ty: Option<&Type>, debug: &str) -> String {
        let name = ty.map(compact).unwrap_or_default();
        let inner = name
            .strip_prefix("Vec<")
            .and_then(|it| it.strip_suffix('>'))
            .unwrap_or(&name);
        let is_plain = |word: &String| PLAIN.split(' ').any(|plain| plain == word);
        let is_literal = inner == "String"
            || ty.is_some()
                && !inner.contains("&[")
                && !inner
                    .replace("&str", "")
                    .replace("&'static str", "")
                    .contains('&')
                && words(inner.parse().unwrap_or_default())
                    .iter()
                    .all(is_plain);
        let is_variant = self.spells_types
            && self
                .target
                .sources
                .types
                .iter()
                .any(|(item, _)| match item {
                    Item::Enum(it) => {
                        it.ident == name
                            && it.variants.iter().any(|variant| variant.ident == debug)
                            && it.attrs.iter().any(|attribute| {
                                words(attribute.to_token_stream()).contains("PartialEq")
                            })
                    }
                    _ => false,
                });
        let is_special = words(debug.parse().unwrap_or_default())
            .iter()
            .any(|word| word == "NaN" || word == "inf");
        let condition = match debug {
            "true" if is_literal => actual.into(),
            "false" if is_literal => format!("!{actual}"),
            "None" if is_literal => format!("{actual}.is_none()"),
            "[]" if is_literal => format!("{actual}.is_empty()"),
            _ if is_literal && !is_special => format!("{actual} == {debug}"),
            _ if is_variant => format!("{actual} == {name}::{debug}"),
            _ if actual.contains('(') => format!("format!(\"{{:?}}\", {actual}) == {debug:?}"),
            _ => format!("format!(\"{{{actual}:?}}\") == {debug:?}"),
        };
        format!("self.assert_true({condition});")
    }
}
