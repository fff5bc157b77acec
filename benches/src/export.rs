//! Finding and reading every student's files in a zipped export.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{course, measure};

pub fn run() -> Result<()> {
    course::build_grader()?;
    let exports = [(1, export(1)?), (1001, export(1001)?)];
    let [one, many] = measure::medians(5, exports, |(size, path)| {
        let (time, json) = measure::command(&mut course::grader(&course::example(), path))?;
        ensure!(json.matches("several different files").count() == 2 * size);
        Ok(time)
    })?;
    println!("1,000 more students: {:.2?}", many.saturating_sub(one));
    Ok(())
}

/// Each student's zip has two versions of each file, so all are read and none is compiled.
fn export(size: usize) -> Result<PathBuf> {
    let options = SimpleFileOptions::default();
    let mut own = ZipWriter::new(Cursor::new(Vec::new()));
    for file in ["graph/src/graph.rs", "graph-tests/src/graphtest.rs"] {
        let text = fs::read_to_string(course::repository().join(file))?;
        for version in ["old", "new"] {
            own.start_file(format!("{version}/{file}"), options)?;
            own.write_all(format!("{text}// {version}").as_bytes())?;
        }
    }
    let own = own.finish()?.into_inner();
    let mut class = ZipWriter::new(Cursor::new(Vec::new()));
    for id in 1000..1000 + size {
        class.start_file(format!("student_{id}_{id}_work.zip"), options)?;
        class.write_all(&own)?;
    }
    let path = course::work().join(format!("export-{size}.zip"));
    course::write(&path, class.finish()?.into_inner())?;
    Ok(path)
}
