//! The pieces of SVG that a diagram is made of.

use super::html::escape;
use super::lanes::{Lane, width_of};
use super::rows::Row;

/// The height of the lanes' titles.
pub const HEAD: usize = 36;
pub const ROW: usize = 21;

pub fn title(class: &str, x: usize, first: &str, second: &str) -> String {
    let (first, second) = (escape(first), escape(second));
    format!(
        r#"<text class="title {class}" x="{x}" y="16">{first}<tspan x="{x}" dy="14">{second}</tspan></text>"#
    )
}

/// The end, across all lanes, and the number of lines that it takes.
pub fn banner(row: &Row, top: usize, width: usize) -> (usize, String) {
    let mut lines = vec![row.label.clone()];
    for (index, word) in row.details.split_whitespace().enumerate() {
        let fits = |line: &str| index > 0 && width_of(line) + width_of(word) < width;
        match lines.last_mut() {
            Some(line) if fits(line) => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    let line = |(index, line): (usize, &String)| {
        let (class, y) = (row.style, top + index * ROW + ROW / 2 + 5);
        format!(
            r#"<text class="end {class}" x="10" y="{y}">{}</text>"#,
            escape(line)
        )
    };
    (lines.len(), lines.iter().enumerate().map(line).collect())
}

pub fn middle(row: usize) -> usize {
    HEAD + row * ROW + ROW / 2
}

pub fn pill(lane: &Lane, y: usize, label: &str, class: &str) -> String {
    let (x, width) = (lane.centre, width_of(label));
    format!(
        r#"<g class="pill {} {class}"><rect x="{}" y="{}" width="{width}" height="17" rx="5"/><text x="{x}" y="{}">{}</text></g>"#,
        lane.class,
        x - width / 2,
        y - 8,
        y + 5,
        escape(label),
    )
}

/// The side of something `width` wide in `lane` that faces `x`.
pub fn side(lane: &Lane, width: usize, x: usize) -> usize {
    match x < lane.centre {
        true => lane.centre - width / 2 - 1,
        false => lane.centre + width / 2 + 1,
    }
}

/// An arrow along `path`, which ends by going sideways from `from` to `x` at the height `y`.
pub fn arrow(class: &str, path: &str, from: usize, x: usize, y: usize) -> String {
    let back = if from < x { -7 } else { 7 };
    let neck = x.saturating_add_signed(back);
    format!(
        r#"<g class="{class}"><path d="{path}H{neck}"/><path class="tip" d="M{x} {y}l{back} -4v8z"/></g>"#
    )
}
