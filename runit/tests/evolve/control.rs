//! Traced control flow goes where plain control flow goes.

twins! { conditions_short_circuit:
    pub fn run(a: u8, b: u8) -> (u8, bool) {
        let kept = note(a) > 2 && note(b) > 2 || !(note(a) == note(b));
        if note(a) < 2 || note(b) < 2 && !(note(a) == 5 || note(kept)) {
            (0, kept)
        } else if (note(a) > 4) == (note(b) > 4) {
            (1, kept)
        } else {
            (2, kept)
        }
    }
}

twins! { let_chains_keep_their_bindings:
    pub fn run(a: u8, b: u8) -> u8 {
        if note(a) > 0
            && let Some(gap) = note(a.checked_sub(b))
            && (gap > 1 || b == 3)
            && let 2..=4 | 6 = gap
        {
            gap
        } else if let Some(gap) = b.checked_sub(a) {
            gap + 10
        } else {
            99
        }
    }
}

twins! { guards_see_bindings_and_move_nothing:
    pub fn run(a: u8, b: u8) -> String {
        match (a, (b > 1).then(|| b.to_string())) {
            (n @ (1 | 2), Some(text)) if note(n) < b && text != "4" => text,
            (n, Some(ref text)) if *text == n.to_string() => return "same".into(),
            (0 | 7, _) | (_, None) if note(b) % 2 == 0 => { note(0); String::new() }
            #[cfg(any())]
            _ => missing(),
            (_, rest) => rest.unwrap_or_default(),
        }
    }
}

twins! { labels_and_loop_values_survive:
    pub fn run(a: u8, b: u8) -> (u8, u8, u8) {
        let mut stack: Vec<u8> = (0..a).collect();
        let mut turns = 0;
        'outer: while let Some(top) = stack.pop() && top != b {
            'inner: for step in note(0..top) {
                turns += 1;
                while note(turns) % 3 == 0 {
                    turns += 1;
                    if step == 1 { continue 'inner }
                    if step == 2 { continue 'outer }
                    if step == 3 { break 'outer }
                }
            }
        }
        let mut n = a;
        let found = loop {
            if n >= b { break n }
            n += 2;
        };
        'head: while { if n == 5 { break 'head } n > 0 } { n -= 1 }
        (turns, found, 'block: { if n > 0 { break 'block 1 } 2 })
    }
}

twins! { early_returns_convert_and_diverge:
    fn half(n: u8) -> Option<u8> {
        Some(n.checked_sub(1)?.checked_sub(1)? / 2)
    }
    pub fn run(a: u8, b: u8) -> Result<u8, Box<dyn std::error::Error>> {
        let Some(half) = half(note(a)) else { return Err("small".into()) };
        let gap = u8::try_from(i32::from(b) - i32::from(half))?;
        let _ = gap < 5 || return Ok(50);
        if half.checked_sub(gap).ok_or("below")? > 0 { Ok(gap) } else { Ok("0".parse()?) }
    }
}

twins! { the_question_mark_takes_every_type_it_did:
    use std::ops::ControlFlow;
    use std::task::Poll;
    fn flow(a: u8) -> ControlFlow<u8, u8> {
        let step = if a > 3 { ControlFlow::Break(a) } else { ControlFlow::Continue(a) };
        ControlFlow::Continue(step? + 1)
    }
    fn poll(b: u8) -> Poll<Result<u8, u8>> {
        let ready = Poll::Ready(if b > 3 { Err(b) } else { Ok(b) });
        ready?.map(Ok)
    }
    pub fn run(a: u8, b: u8) -> (ControlFlow<u8, u8>, Poll<Result<u8, u8>>) {
        (flow(a), poll(b))
    }
}

twins! { arms_and_blocks_still_coerce:
    use std::fmt::Debug;
    pub fn run(a: u8, b: u8) -> String {
        let slice: &[u8] = match a { 0 => &[], 1 => &[1], _ => &[1, 2] };
        let boxed: Box<dyn Debug> = if b > 3 { Box::new(b) } else { Box::new("low") };
        let owned = if a > b { &String::from("kept") } else { &b.to_string() };
        let arm = match b { 0 => &a.to_string(), _ => &b.to_string() };
        format!("{slice:?} {boxed:?} {owned} {arm}")
    }
}
