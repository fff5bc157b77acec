//! The day after a date, with leap years and the days that the Gregorian reform dropped.

#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(year: u16, month: u8, day: u8) -> Option<(u16, u8, u8)> {
    if year == 0 || year > 9999 {
        return None;
    }
    let last = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 if is_leap(year) => 29,
        2 => 28,
        _ => return None,
    };
    if day == 0 || day > last {
        return None;
    }
    if year == 1582 && month == 10 {
        if day == 4 {
            return Some((year, month, 15));
        }
        if day > 4 && day < 15 {
            return None;
        }
    }
    if day < last {
        Some((year, month, day + 1))
    } else if month < 12 {
        Some((year, month + 1, 1))
    } else {
        Some((year + 1, 1, 1))
    }
}

#[cfg_attr(feature = "traced", runit::trace)]
fn is_leap(year: u16) -> bool {
    if year > 1582 && year.is_multiple_of(100) {
        year.is_multiple_of(400)
    } else {
        year.is_multiple_of(4)
    }
}
