//! Functions of a package, and their suites under plain cargo.

use crate::common::{assert_says, manifest, write};
use crate::support::{Project, json, pairs};

const SHOP: &str = "\
#![deny(warnings)]
#![forbid(unsafe_code)]
mod rates;
pub mod till;

fn shipping(grams: u32, express: Option<bool>) -> f64 {
    if grams > 2000 && express == Some(true) { 9.5 } else { 4.25 }
}

pub fn light() -> f64 {
    shipping(1, None)
}
";

const RATES: &str = "\
pub(crate) fn discount(code: &str) -> u32 {
    match code {
        \"HALF\" => 50,
        \"a\\\"b\" => 7,
        _ => 0,
    }
}
";

const TILL: &str = "\
#[derive(Debug, runit::Generate)]
pub enum Customer { Guest, Member { years: u8 } }

#[derive(Debug, runit::Generate)]
pub struct Till { pub open: bool, sales: u8 }

impl Till {
    pub fn sell(&mut self, who: &Customer, code: &str, items: &[u8], log: &mut Vec<u8>) -> Result<u32, String> {
        if !self.open {
            return Err(\"closed\".into());
        }
        self.sales = self.sales.saturating_add(1);
        log.push(*items.first().ok_or(\"empty\")?);
        match who {
            Customer::Member { years } if *years > 9 => Ok(100),
            _ => Ok(crate::rates::discount(code)),
        }
    }
}
";

fn shop(name: &str) -> Project {
    let manifest = manifest(name)
        .replace("[dependencies]\n", "")
        .replace("dev-dep", "dep");
    Project::new(&[
        ("Cargo.toml", &manifest),
        ("src/lib.rs", SHOP),
        ("src/rates.rs", RATES),
        ("src/till.rs", TILL),
    ])
}

#[test]
fn the_suite_of_a_method_passes_until_the_code_changes() {
    let project = shop("shop-method");
    let outcome = project.evolve("src/till.rs Till::sell --format json --out tests/sell.rs");
    let report = json(&outcome.exits(0));
    assert_eq!(report["covered"], report["total"], "{report:#}");
    assert_says(&report["cases"].to_string(), "Ok(50)");
    project.cargo("test --test sell").exits(0);
    for (file, old, new) in [
        ("src/rates.rs", "=> 50", "=> 51"),
        ("src/till.rs", "add(1)", "add(2)"),
        ("src/till.rs", "log.push(*", "log.push(1 ^ *"),
    ] {
        project.replace(file, old, new);
        assert_says(
            &project.cargo("test --test sell").exits(101).stdout,
            "FAILED",
        );
        project.replace(file, new, old);
    }
}

#[test]
fn the_suite_of_a_private_function_is_a_module_beside_it() {
    let library = SHOP.replace("mod rates;\npub mod till;\n", "");
    let project = Project::new(&[
        ("Cargo.toml", &manifest("shop-private")),
        ("src/lib.rs", &library),
    ]);
    let outcome = project
        .evolve("src/lib.rs shipping --out src/shipping_tests.rs")
        .exits(0);
    let said = outcome.stdout + &outcome.stderr;
    let line = said
        .lines()
        .find(|line| line.contains("mod shipping_tests"))
        .expect(&said);
    write(project.path("src/lib.rs"), format!("{library}{line}\n"));
    project.cargo("test --lib").exits(0);
    project.replace("src/lib.rs", "9.5", "9.75");
    assert_says(&project.cargo("test --lib").exits(101).stdout, "FAILED");
}

#[test]
fn a_workspace_member_needs_no_runit() {
    let member = |name: &str| {
        format!("[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition.workspace = true\n")
    };
    let project = Project::new(&[
        (
            "Cargo.toml",
            "[workspace]\nmembers = [\"app\", \"limits\"]\nresolver = \"2\"\n\
            [workspace.package]\nedition = \"2021\"\n\
            [workspace.dependencies]\nlimits = { path = \"limits\" }\n",
        ),
        ("limits/Cargo.toml", &member("limits")),
        ("limits/src/lib.rs", "pub const MOST: u64 = 123_456_789;"),
        (
            "app/Cargo.toml",
            &(member("app") + "[dependencies]\nlimits.workspace = true\n"),
        ),
        ("app/word.txt", "full"),
        (
            "app/src/main.rs",
            "\
            mod other { pub fn state() {} }
            mod tank {
                pub fn state(level: u64) -> &'static str {
                    if level == limits::MOST { include_str!(\"../word.txt\") } else { \"\" }
                }
            }
            fn main() { other::state(); tank::state(0); }",
        ),
    ]);
    let report = json(
        &project
            .evolve("app/src/main.rs tank::state --format json")
            .exits(0),
    );
    let full = (vec!["123456789".to_owned()], "\"full\"".to_owned());
    assert!(pairs(&report["cases"]).contains(&full), "{report:#}");
    assert_eq!([&report["covered"], &report["total"]], [3, 3]);
}

#[test]
fn a_crate_of_the_2015_edition_gets_a_suite() {
    let project = Project::new(&[
        ("Cargo.toml", "[package]\nname = 'old'\n[workspace]\n"),
        ("src/lib.rs", "pub fn is_answer(n: u8) -> bool { n == 42 }"),
    ]);
    project
        .evolve("src/lib.rs is_answer --out tests/answer.rs")
        .exits(0);
    let suite = project.read("tests/answer.rs");
    assert!(
        suite.contains("extern crate old;") && suite.contains("is_answer(42)"),
        "{suite}"
    );
}
