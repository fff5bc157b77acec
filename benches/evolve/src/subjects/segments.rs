//! How the segment from a to b meets the segment from c to d.

#[cfg_attr(feature = "traced", runit::trace)]
#[expect(clippy::too_many_arguments)]
pub fn subject(
    ax: i16,
    ay: i16,
    bx: i16,
    by: i16,
    cx: i16,
    cy: i16,
    dx: i16,
    dy: i16,
) -> &'static str {
    let [ax, ay, bx, by, cx, cy, dx, dy] = [ax, ay, bx, by, cx, cy, dx, dy].map(i64::from);
    let (rx, ry, sx, sy) = (bx - ax, by - ay, dx - cx, dy - cy);
    if (rx == 0 && ry == 0) || (sx == 0 && sy == 0) {
        return "degenerate";
    }
    let (qx, qy) = (cx - ax, cy - ay);
    let mut cross = rx * sy - ry * sx;
    let (mut t, mut u) = (qx * sy - qy * sx, qx * ry - qy * rx);
    if cross == 0 {
        if u != 0 {
            return "parallel";
        }
        let length = rx * rx + ry * ry;
        let start = qx * rx + qy * ry;
        let end = start + sx * rx + sy * ry;
        let (low, high) = (start.min(end), start.max(end));
        if high < 0 || low > length {
            return "in line, apart";
        }
        if high == 0 || low == length {
            return "end to end";
        }
        return "overlapping";
    }
    if cross < 0 {
        (cross, t, u) = (-cross, -t, -u);
    }
    if t < 0 || t > cross || u < 0 || u > cross {
        return "apart";
    }
    if t == 0 || t == cross || u == 0 || u == cross {
        return "touching";
    }
    "crossing"
}
