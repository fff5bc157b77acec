//! Names the shape of a list of readings.

#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(limit: i32, readings: Vec<i32>) -> &'static str {
    let count = readings.len();
    if count < 5 {
        return "too few";
    }
    let (mut rises, mut falls, mut mirrored) = (0, 0, 0);
    let mut sum = i64::from(readings[0]);
    for index in 1..count {
        if readings[index] > readings[index - 1] {
            rises += 1;
        }
        if readings[index] < readings[index - 1] {
            falls += 1;
        }
        if readings[index] == readings[count - 1 - index] {
            mirrored += 1;
        }
        sum += i64::from(readings[index]);
    }
    if rises == 0 && falls == 0 {
        return "stuck";
    }
    if rises == count - 1 {
        if readings[count - 1] == limit {
            return "rising to the limit";
        }
        return "rising";
    }
    if falls == count - 1 {
        return "falling";
    }
    if mirrored == count - 1 {
        return "symmetric";
    }
    if sum == 0 {
        return "balanced";
    }
    "noisy"
}
