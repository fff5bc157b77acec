//! Validates a payment by the check digits of its account and reference.

#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(account: u64, reference: u32, cents: u32) -> Result<&'static str, &'static str> {
    if account < 10_000_000 {
        return Err("the account is too short");
    }
    if account % 97 != 1 {
        return Err("the account's check digits are wrong");
    }
    if reference / 10 % 11 != reference % 10 {
        return Err("the reference's check digit is wrong");
    }
    if cents == 0 {
        return Err("nothing to pay");
    }
    if account % 1000 == 999 {
        if cents.is_multiple_of(2000) {
            return Ok("cash, in notes");
        }
        return Err("the machine has no coins");
    }
    if cents % 100 == 99 {
        Ok("retail")
    } else {
        Ok("transfer")
    }
}
