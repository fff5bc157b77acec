//! The report for staff, as a page.

mod model;

use anyhow::Result;

use crate::grade::results::Results;
use crate::page::Page;

const PAGE: Page = Page {
    title: "Staff report",
    body: include_str!("body.html"),
    style: include_str!("class.css"),
    script: concat!(
        include_str!("wording.js"),
        include_str!("overview.js"),
        include_str!("detail.js"),
        include_str!("roster.js"),
        include_str!("main.js"),
    ),
};

pub fn render(results: &Results) -> Result<String> {
    PAGE.render(&model::Class::of(results))
}
