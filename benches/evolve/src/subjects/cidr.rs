//! Parses an IPv4 network such as `10.0.0.0/8`.

/// Narrowest: `192.168.0.0/16` is private, and `192.168.0.0/15` is not.
#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(text: String) -> Result<(u32, u32, bool), &'static str> {
    let (mut address, mut number, mut digits, mut octets) = (0_u32, 0_u32, 0, 0);
    for byte in text.bytes() {
        if byte.is_ascii_digit() {
            if digits > 0 && number == 0 {
                return Err("a leading zero");
            }
            number = number * 10 + u32::from(byte - b'0');
            digits += 1;
            if number > 255 {
                return Err("out of range");
            }
        } else if (byte == b'.' && octets < 3) || (byte == b'/' && octets == 3) {
            if digits == 0 {
                return Err("an empty octet");
            }
            address = (address << 8) | number;
            (number, digits, octets) = (0, 0, octets + 1);
        } else {
            return Err("an unexpected character");
        }
    }
    if octets < 4 || digits == 0 {
        return Err("incomplete");
    }
    if number > 32 {
        return Err("the prefix is too long");
    }
    if number < 32 && address << number != 0 {
        return Err("host bits are set");
    }
    if address >> 24 == 10 && number >= 8 {
        return Ok((address, number, true));
    }
    if address >> 16 == 0xC0A8 && number >= 16 {
        return Ok((address, number, true));
    }
    Ok((address, number, false))
}
