//! Draws bars and curves as SVG.

use std::ops::Range;

const LEFT: f64 = 60.0;
const WIDTH: f64 = 720.0;
const BOTTOM: f64 = 340.0;
const HEIGHT: f64 = 270.0;
const COLOURS: [&str; 4] = ["#0072b2", "#e69f00", "#009e73", "#777777"];

pub type Series = (&'static str, Vec<f64>);

/// A group of bars for each label.
pub fn bars(title: &str, labels: &[String], series: &[Series]) -> String {
    let scale = scale(series, 0, 50);
    let step = WIDTH / labels.len() as f64;
    let width = 0.8 * step / series.len() as f64;
    let mut body = String::new();
    for (at, label) in labels.iter().enumerate() {
        let left = LEFT + step * (at as f64 + 0.1);
        for (nth, (_, values)) in series.iter().enumerate() {
            let (x, y) = (left + width * nth as f64, height(&scale, values[at]));
            let (tall, colour) = (BOTTOM - y, COLOURS[nth]);
            body += &format!(
                "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{tall:.1}' fill='{colour}'/>\n"
            );
        }
        let (x, y) = (left + 0.5 * step, BOTTOM + 12.0);
        body += &format!(
            "<text transform='translate({x:.1} {y}) rotate(-50)' text-anchor='end'>{label}</text>\n"
        );
    }
    page(title, series, &scale, 50, 480, &body)
}

/// A curve over the generations for each series.
pub fn curves(title: &str, series: &[Series]) -> String {
    let least = series
        .iter()
        .flat_map(|(_, values)| values)
        .map(|&value| value as usize)
        .min();
    let scale = scale(series, least.unwrap_or(0), 1);
    let count = series[0].1.len();
    let x = |generation: usize| LEFT + WIDTH * generation as f64 / count as f64;
    let mut body = String::new();
    for ((_, values), colour) in series.iter().zip(COLOURS) {
        let point = |(at, &value)| format!("{:.1},{:.1} ", x(at), height(&scale, value));
        let points: String = (1..).zip(values).map(point).collect();
        body += &format!(
            "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='2'/>\n"
        );
    }
    let text = |x: f64, y: f64, text: &str| {
        format!("<text x='{x:.1}' y='{y}' text-anchor='middle'>{text}</text>\n")
    };
    for generation in (0..=count).step_by(10) {
        body += &text(x(generation), BOTTOM + 18.0, &generation.to_string());
    }
    body += &text(x(count / 2), BOTTOM + 38.0, "generation");
    page(title, series, &scale, 1, 390, &body)
}

fn scale(series: &[Series], least: usize, tick: usize) -> Range<usize> {
    let values = series.iter().flat_map(|(_, values)| values);
    let most = values.map(|value| value.ceil() as usize).max().unwrap_or(0);
    least..most.max(least + 1).next_multiple_of(tick)
}

fn height(scale: &Range<usize>, value: f64) -> f64 {
    BOTTOM - HEIGHT * (value - scale.start as f64) / scale.len() as f64
}

fn page(
    title: &str,
    series: &[Series],
    scale: &Range<usize>,
    tick: usize,
    tall: u32,
    body: &str,
) -> String {
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{tall}' viewBox='0 0 800 {tall}' \
         font-family='sans-serif' font-size='12'>\n\
         <rect width='800' height='{tall}' fill='white'/>\n\
         <text x='{LEFT}' y='24' font-size='15'>{title}</text>\n"
    );
    for (at, ((name, _), colour)) in series.iter().zip(COLOURS).enumerate() {
        let x = LEFT + 100.0 * at as f64;
        svg += &format!(
            "<rect x='{x}' y='40' width='12' height='12' fill='{colour}'/>\
             <text x='{x}' dx='18' y='50'>{name}</text>\n"
        );
    }
    for value in (scale.start..=scale.end).step_by(tick) {
        let y = height(scale, value as f64);
        svg += &format!(
            "<path d='M{LEFT} {y:.1}h{WIDTH}' stroke='#ddd'/>\
             <text x='{LEFT}' dx='-8' y='{y:.1}' dy='4' text-anchor='end'>{value}</text>\n"
        );
    }
    svg + body + "</svg>\n"
}
