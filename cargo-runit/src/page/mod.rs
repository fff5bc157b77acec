//! What the HTML reports share: one file that needs nothing else.
//!
//! Users' text enters a page only as JSON, which the scripts show only as text nodes.

use anyhow::Result;
use serde::Serialize;

const THEME: &str = include_str!("theme.css");
const DOM: &str = include_str!("dom.js");

/// A report's own parts. They are not escaped, so they must be constants.
pub struct Page {
    pub title: &'static str,
    pub body: &'static str,
    pub style: &'static str,
    pub script: &'static str,
}

impl Page {
    /// The script finds `data` in the element of that id.
    pub fn render(&self, data: &impl Serialize) -> Result<String> {
        let Page {
            title,
            body,
            style,
            script,
        } = self;
        // Only `<` can end a script element, or change how its end is found.
        let data = serde_json::to_string(data)?.replace('<', "\\u003c");
        // No text can hold its own hash, and the same data still gives the same file.
        let nonce = blake3::hash(data.as_bytes()).to_hex();
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style nonce="{nonce}">{THEME}{style}</style>
</head>
<body>
{body}
<script type="application/json" id="data">{data}</script>
<script type="module" nonce="{nonce}">{DOM}{script}</script>
</body>
</html>
"#
        ))
    }
}
