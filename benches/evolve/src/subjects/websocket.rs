//! Decodes the header of a short, unmasked WebSocket frame.

/// Narrowest: `[0x88, 2, 0x03, 0xE8]` closes normally, and `[0x88, 2, 0x03, 0xED]` has a
/// reserved status.
#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(frame: Vec<u8>) -> Result<&'static str, &'static str> {
    let [first, second, payload @ ..] = frame.as_slice() else {
        return Err("no header");
    };
    let (last, opcode, length) = (first & 0x80 != 0, first & 0x0F, second & 0x7F);
    if first & 0x70 != 0 {
        return Err("reserved bits");
    }
    if second & 0x80 != 0 {
        return Err("masked");
    }
    if length >= 126 {
        return Err("an extended length");
    }
    if payload.len() != usize::from(length) {
        return Err("the wrong length");
    }
    if opcode >= 8 && !last {
        return Err("a fragmented control frame");
    }
    match opcode {
        0 => Ok("continuation"),
        1 | 2 => Ok("data"),
        8 if length == 0 => Ok("closed without a status"),
        8 if length == 1 => Err("half a status"),
        8 => match u16::from_be_bytes([payload[0], payload[1]]) {
            1000 => Ok("closed normally"),
            1004..=1006 | 1015 => Err("a reserved status"),
            1001..=1014 => Ok("closed on an error"),
            3000..=4999 => Ok("closed by the application"),
            _ => Err("an unknown status"),
        },
        9 => Ok("ping"),
        10 => Ok("pong"),
        _ => Err("an unknown opcode"),
    }
}
