//! The figures as an SVG picture: a panel of bars for each piece of work that has a target.

use crate::measure::Figure;
use crate::report::{best, time};
use crate::work::Work;

const PANEL_WIDTH: usize = 400;
/// The colours on a dark page.
const DARK: &str = "<style>@media (prefers-color-scheme: dark) { svg { fill: #e4e7ee } \
    svg > rect { fill: #1b1f27 } [fill=\"#0b62c4\"] { fill: #8db5ff } \
    [fill=\"#b6bcc4\"] { fill: #596072 } }</style>";
const ROW: usize = 20;
const LONGEST_BAR: f64 = 200.0;

pub fn svg(results: &[(&Work, Vec<Figure>)]) -> String {
    let results = Vec::from_iter(results.iter().filter(|(work, _)| !work.targets.is_empty()));
    let (mut panels, mut height) = (String::new(), 8);
    for pair in results.chunks(2) {
        let mut rows = 0;
        for (column, (work, figures)) in pair.iter().enumerate() {
            let shown = shown(figures);
            rows = rows.max(shown.len());
            let (x, panel) = (column * PANEL_WIDTH, panel(work.title, &shown));
            panels += &format!("<g transform=\"translate({x} {height})\">\n{panel}</g>\n");
        }
        height += (rows + 2) * ROW;
    }
    let width = 2 * PANEL_WIDTH;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2328\">\n\
         <title>Client CPU time for one request. Shorter is better.</title>\n{DARK}\n\
         <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n{panels}</svg>\n"
    )
}

/// Every step, and the best of each family of peers, quickest first.
fn shown(figures: &[Figure]) -> Vec<&Figure> {
    let is_best = |figure: &Figure| {
        best(figures, figure.contender.family).is_some_and(|b| std::ptr::eq(b, figure))
    };
    let mut shown = Vec::from_iter(
        figures
            .iter()
            .filter(|f| f.contender.family == "step" || is_best(f)),
    );
    shown.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    shown
}

fn panel(title: &str, figures: &[&Figure]) -> String {
    let slowest = figures.iter().map(|figure| figure.cpu).fold(0.0, f64::max);
    let mut svg = format!("<text x=\"16\" y=\"{ROW}\" font-weight=\"bold\">{title}</text>\n");
    for (row, Figure { contender, cpu, .. }) in figures.iter().enumerate() {
        let (name, colour) = match contender.family {
            "step" => (contender.name(), "#0b62c4"),
            peer => (peer.into(), "#b6bcc4"),
        };
        let (y, width) = ((row + 2) * ROW, cpu / slowest * LONGEST_BAR);
        svg += &format!(
            "<text x=\"80\" y=\"{y}\" text-anchor=\"end\">{name}</text>\
             <rect x=\"88\" y=\"{}\" width=\"{width:.0}\" height=\"14\" fill=\"{colour}\"/>\
             <text x=\"{:.0}\" y=\"{y}\">{}</text>\n",
            y - 12,
            94.0 + width,
            time(*cpu),
        );
    }
    svg
}
