//! Parses a duration such as `PT1H30M` to seconds.

#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(text: String) -> Result<u32, &'static str> {
    let [b'P', b'T', rest @ ..] = text.as_bytes() else {
        return Err("no prefix");
    };
    let (mut total, mut number, mut digits, mut previous) = (0, 0, 0, u32::MAX);
    for &byte in rest {
        let unit = match byte {
            b'0'..=b'9' => {
                if digits == 4 {
                    return Err("too many digits");
                }
                number = number * 10 + u32::from(byte - b'0');
                digits += 1;
                continue;
            }
            b'H' => 3600,
            b'M' => 60,
            b'S' => 1,
            _ => return Err("unknown unit"),
        };
        if digits == 0 {
            return Err("a unit without a number");
        }
        if unit >= previous {
            return Err("units out of order");
        }
        total += number * unit;
        (number, digits, previous) = (0, 0, unit);
    }
    if digits > 0 {
        return Err("a number without a unit");
    }
    if total > 86_400 {
        return Err("over a day");
    }
    Ok(total)
}
