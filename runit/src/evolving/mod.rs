//! The search as `cargo runit evolve` runs it: settings from the environment, results in files.

mod guard;
mod json;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{env, fs};

use guard::Guard;
use runit_gen::evolve::{Call, Fitness, Genetic, Method, Search, describe};

fn setting<T: FromStr>(name: &str) -> Option<T> {
    env::var(format!("RUNIT_EVOLVE_{name}")).ok()?.parse().ok()
}

fn search() -> Option<Search> {
    let fitness = match setting::<String>("METHOD")?.as_str() {
        "ipp" => Some(Fitness::Ipp),
        "lbtpb" => Some(Fitness::Lbtpb),
        "nodes" => Some(Fitness::Nodes),
        _ => None,
    };
    let method = match fitness {
        None => Method::Guided,
        Some(fitness) => Method::Genetic(Genetic {
            fitness,
            population: setting("POPULATION")?,
            bonus: setting("BONUS")?,
            mutation: setting("MUTATION")?,
            sharing: setting("SHARING")?,
            marriage: setting("MARRIAGE")?,
        }),
    };
    Some(Search {
        seed: setting("SEED")?,
        budget: setting("BUDGET")?,
        time: Duration::from_secs(setting("TIME")?),
        method,
    })
}

/// The body of the test that the command adds to its copy of a crate.
pub fn evolve(subject: &(dyn Fn(&mut Call) + Sync)) -> std::io::Result<()> {
    let (Some(search), Some(folder)) = (search(), setting::<PathBuf>("FOLDER")) else {
        return Err(std::io::Error::other(
            "this runit and this cargo-runit are from different releases",
        ));
    };
    let guard = Guard::start(&folder, setting("CAREFUL").unwrap_or(false))?;
    let report = search.watched(subject, &guard);
    let crashed = guard
        .crashes
        .iter()
        .map(|choices| describe(subject, choices));
    fs::write(folder.join("report.json"), json::json(&report, crashed))
}
