//! The examples in the README and the manual, tried in a new project.

use std::fs;
use std::path::Path;

use crate::{Ran, command, finish};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(page),
    )
    .unwrap();
    let text = text.replace("\r\n", "\n");
    let opening = format!("```{language}\n");
    text.split(&opening)
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

fn cargo_test(name: &str, source: &str) -> Ran {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
    let runit = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest = format!(
        "[package]\nname = 'docs'\nedition = '2021'\n[workspace]\n[dev-dependencies]\nrunit = {{ path = {runit:?}, features = ['evolve'] }}"
    );
    fs::create_dir_all(project.join("tests")).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(runit.join("../Cargo.lock"), project.join("Cargo.lock")).unwrap();
    fs::write(project.join(format!("tests/{name}.rs")), source).unwrap();
    finish(
        command(env!("CARGO"))
            .args(["test", "--test", name])
            .current_dir(project),
    )
}

#[test]
fn examples_do_what_the_docs_say() {
    let ran = cargo_test("words", &blocks("README.md", "rust")[0]);
    assert!(
        ran.out
            .replace('\\', "/")
            .contains(&blocks("README.md", "text")[0]),
        "{}{}",
        ran.out,
        ran.err
    );
    for page in ["suites", "properties", "graphs", "evolve"] {
        let ran = cargo_test(page, &blocks(&format!("docs/{page}.md"), "rust").concat());
        let is_clean = ran.code == Some(0) && !ran.err.contains("warning");
        assert!(
            is_clean && !ran.out.contains("running 0 tests"),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}
