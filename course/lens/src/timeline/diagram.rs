//! Draws the rows of a run as SVG, top to bottom.

use super::html::size;
use super::lanes::{GUTTER, Lane, Lanes, width_of};
use super::rows::Row;
use super::shapes::{HEAD, ROW, arrow, banner, middle, pill, side, title};
use crate::{Event, MAIN, Recording};

const GAUGE: usize = 68;
/// Room for the words that end a run.
const NARROWEST: usize = 340;
/// The fields that tell how full a buffer is, and their columns' titles.
const GAUGES: [(&str, &str, &str); 2] =
    [("buffered", "read", "buffer"), ("queued", "write", "queue")];

pub struct Diagram {
    pub width: usize,
    pub height: usize,
    /// The lanes' titles. A page keeps them in view while the rest scrolls.
    pub head: String,
    /// One `.event` for each row, and what lies behind them.
    pub body: String,
}

pub fn draw(recording: &Recording, rows: &[Row]) -> Diagram {
    let lanes = Lanes::new(recording, rows);
    let sheet = Sheet { rows, lanes };
    let (mut head, mut body) = (String::new(), sheet.lives());
    for lane in &sheet.lanes.all {
        head += &title(lane.class, lane.centre, &lane.title, &lane.subtitle);
    }
    let mut width = sheet.lanes.width();
    for (key, first, second) in GAUGES {
        if let Some(gauge) = sheet.gauge(key, width) {
            head += &title("", width + GAUGE / 2 - 4, first, second);
            body += &gauge;
            width += GAUGE;
        }
    }
    let (width, mut top) = (width.max(NARROWEST), HEAD);
    for (index, row) in rows.iter().enumerate() {
        let (lines, drawing) = match &row.lane {
            Some(lane) => (1, sheet.row(index, sheet.lanes.of(lane), width)),
            None => banner(row, top, width),
        };
        body += &format!(
            "\n<g class=\"event\"><rect class=\"band\" x=\"1\" y=\"{top}\" width=\"{}\" height=\"{}\" rx=\"5\"/>{drawing}</g>",
            width - 2,
            lines * ROW,
        );
        top += lines * ROW;
    }
    let height = top + 6;
    Diagram {
        width,
        height,
        head,
        body,
    }
}

struct Sheet<'a> {
    rows: &'a [Row<'a>],
    lanes: Lanes,
}

impl Sheet<'_> {
    /// The first row after `from` with one of these events of `task`.
    fn next(&self, from: usize, task: &str, names: &[&str]) -> Option<usize> {
        let is_it = |event: &Event| event.lane == task && names.contains(&&event.name[..]);
        (from + 1..self.rows.len()).find(|&index| self.rows[index].event.is_some_and(is_it))
    }

    /// A dotted line while a task exists, and a box from each poll to its answer: the only time
    /// that it runs.
    fn lives(&self) -> String {
        let last = self.rows.len().saturating_sub(2);
        let mut svg = String::new();
        for lane in &self.lanes.all {
            let own = |names: &[&str], row: &Row| {
                let is_it = |it: &Event| it.lane == lane.title && names.contains(&&it.name[..]);
                lane.title != MAIN && row.event.is_some_and(is_it)
            };
            let find = |names| self.rows.iter().position(|row| own(names, row));
            let top = find(&["spawn"]).map_or(HEAD, middle);
            let bottom = middle(find(&["Ready", "dropped", "panicked"]).unwrap_or(last));
            svg += &format!(
                r#"<path class="life" d="M{} {top}V{bottom}"/>"#,
                lane.centre
            );
        }
        for (from, row) in self.rows.iter().enumerate() {
            let Some(poll) = row.event.filter(|event| event.name == "poll") else {
                continue;
            };
            let answers = ["Pending", "Ready", "panicked", "dropped"];
            let to = self.next(from, &poll.lane, &answers).unwrap_or(last);
            let lane = self.lanes.of(&poll.lane);
            svg += &format!(
                r#"<rect class="running {}" x="{}" y="{}" width="{}" height="{}" rx="6"/>"#,
                lane.class,
                lane.centre - lane.width / 2 - 3,
                middle(from) - ROW / 2,
                lane.width + 6,
                (to + 1 - from) * ROW,
            );
        }
        svg
    }

    fn row(&self, index: usize, lane: &Lane, width: usize) -> String {
        let (row, y) = (&self.rows[index], middle(index));
        let edge = |x| side(lane, width_of(&row.label), x);
        let mut svg = String::new();
        if let Some(event) = row.event.filter(|event| event.cause().is_some()) {
            let target = self.lanes.of(&event.lane);
            let poll = self.next(index, &event.lane, &["poll"]);
            if let Some(poll) = poll.filter(|_| event.name == "wake") {
                let gutter = side(target, target.width + GUTTER - 4, lane.centre);
                let (tip, bottom) = (side(target, width_of("poll"), gutter), middle(poll));
                let path = format!("M{} {y}H{gutter}V{bottom}", edge(gutter));
                svg += &arrow("wake-arrow", &path, gutter, tip, bottom);
            } else if target.centre != lane.centre {
                let path = format!("M{} {y}", edge(target.centre));
                svg += &arrow("faint-arrow", &path, lane.centre, target.centre, y);
            }
        }
        if let Some((label, is_incoming)) = &row.wire {
            let socket = self.lanes.of("socket");
            let (here, there) = (edge(socket.centre), side(socket, width_of(label), 0));
            let (from, to) = if *is_incoming {
                (there, here)
            } else {
                (here, there)
            };
            svg += &arrow("bytes", &format!("M{from} {y}"), from, to, y);
            svg += &pill(socket, y, label, row.style);
        }
        if let Some(warning) = &row.warning {
            let fits = edge(width) + width_of(warning) < width;
            let (x, anchor) = if fits {
                (edge(width) + 8, "start")
            } else {
                (edge(0).saturating_sub(8), "end")
            };
            svg += &format!(
                r#"<text class="warning" style="text-anchor:{anchor}" x="{x}" y="{}">{warning}</text>"#,
                y + 5
            );
        }
        svg + &pill(lane, y, &row.label, row.style)
    }

    /// A buffer's fill, as a bar in every row and a figure wherever it changes.
    fn gauge(&self, key: &str, left: usize) -> Option<String> {
        let fills: Vec<_> = self
            .rows
            .iter()
            .map_while(|row| Some(row.event?.number(key)))
            .collect();
        let most = fills.iter().flatten().max().filter(|&&most| most > 0)?;
        let (mut bars, mut figures, mut fill) = (String::new(), String::new(), 0);
        for (row, change) in fills.iter().enumerate() {
            if let Some(bytes) = *change {
                fill = bytes;
                let (x, y) = (left + 5, middle(row) + 5);
                figures += &format!(
                    r#"<text class="figure" x="{x}" y="{y}">{}</text>"#,
                    size(fill)
                );
            }
            let width = (fill as f64 / *most as f64 * (GAUGE - 6) as f64).ceil();
            bars += &format!("M{left} {}h{width}v{ROW}H{left}z", HEAD + row * ROW);
        }
        let axis = format!("M{left} {HEAD}v{}", fills.len() * ROW);
        Some(format!(
            r#"<g class="gauge"><path class="fill" d="{bars}"/><path class="axis" d="{axis}"/>{figures}</g>"#
        ))
    }
}
