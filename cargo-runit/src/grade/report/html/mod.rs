//! The report for staff: one HTML file that needs nothing else.
//!
//! Students' text enters the page only as JSON, which the scripts show only as text nodes.

mod model;

use anyhow::Result;

use crate::grade::results::Results;

const BODY: &str = include_str!("body.html");
const STYLE: &str = concat!(include_str!("theme.css"), include_str!("class.css"));
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("overview.js"),
    include_str!("detail.js"),
    include_str!("roster.js"),
    include_str!("main.js"),
);

pub fn render(results: &Results) -> Result<String> {
    // Only `<` can end a script element, or change how its end is found.
    let data = serde_json::to_string(&model::Class::of(results))?.replace('<', "\\u003c");
    // No text can hold its own hash, and the same results still give the same file.
    let nonce = blake3::hash(data.as_bytes()).to_hex();
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Staff report</title>
<style nonce="{nonce}">{STYLE}</style>
</head>
<body>
{BODY}
<script type="application/json" id="data">{data}</script>
<script type="module" nonce="{nonce}">{SCRIPT}</script>
</body>
</html>
"#
    ))
}
