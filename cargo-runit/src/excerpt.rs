//! Shows a program's text, which may be huge or hold anything, in a terminal.

const LINES: usize = 20;
const WIDTH: usize = 160;

/// The first `most` bytes, with control characters spelled out.
pub fn clipped(bytes: &[u8], most: usize) -> String {
    let mut text = String::new();
    for letter in String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).chars() {
        match letter.is_control() && letter != '\t' {
            true => text.extend(letter.escape_default()),
            false => text.push(letter),
        }
    }
    text + if bytes.len() > most { "…" } else { "" }
}

/// A title, and under it the lines around `focus`.
pub fn block(title: &str, bytes: &[u8], focus: usize) -> String {
    if bytes.is_empty() {
        return format!("\n{title}: nothing\n");
    }
    let lines = || {
        bytes
            .strip_suffix(b"\n")
            .unwrap_or(bytes)
            .split(|&byte| byte == b'\n')
    };
    let count = lines().count();
    let first = focus
        .saturating_sub(LINES - 3)
        .min(count.saturating_sub(LINES));
    let mut text = match count > LINES {
        true => format!(
            "\n{title}, lines {} to {} of {count}:\n",
            first + 1,
            first + LINES
        ),
        false => format!("\n{title}:\n"),
    };
    for line in lines().skip(first).take(LINES) {
        text += &format!("    {}\n", clipped(line, WIDTH));
    }
    text
}

/// The end of what a program wrote on stderr, if anything.
pub fn stderr(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        // Java and the sanitizers put the cause first, and a long trace after it.
        _ => {
            let cause = text
                .lines()
                .position(|line| line.starts_with("Exception in") || line.contains("ERROR: "));
            block(
                "stderr",
                text.as_bytes(),
                cause.map_or(usize::MAX, |line| line + LINES - 3),
            )
        }
    }
}
