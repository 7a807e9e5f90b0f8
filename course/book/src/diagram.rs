//! Draws a run as SVG: a lane per task, one for the socket, and a row per event, top to bottom.

use crate::html::escape;
use crate::run::Run;
use crate::trace::{Event, MAX_EVENTS};

const HEAD: usize = 40;
const ROW: usize = 22;
/// Room for one character of a label.
const LETTER: usize = 8;
/// Room between two lanes. The wake arrows run down the first one.
const GUTTER: usize = 16;
const MIN_LANE: usize = 76;
const GAUGE: usize = 76;
/// Further tasks share the last lane.
const MAX_TASKS: usize = 4;

/// The fields that tell how full a buffer is, and their lanes' titles.
const GAUGES: [(&str, &str); 2] = [("buffered", "read buffer"), ("queued", "write queue")];

pub struct Diagram {
    pub width: usize,
    pub height: usize,
    /// The lanes' titles, [`HEAD`] high. A page keeps them in view while the rest scrolls.
    pub head: String,
    pub body: String,
}

struct Lane {
    title: String,
    class: &'static str,
    centre: usize,
    width: usize,
}

/// A label in a lane.
struct Pill {
    lane: usize,
    text: String,
}

impl Pill {
    fn width(&self) -> usize {
        self.text.chars().count() * LETTER + 8
    }
}

/// What an event shows in the socket's lane, and whether that came in from the network.
fn on_the_wire(event: &Event) -> Option<(String, bool)> {
    let bytes = || event.number("bytes").map(size);
    match &event.name[..] {
        "sent" => Some((bytes()?, false)),
        "read" if event.number("bytes") == Some(0) => Some(("EOF".to_owned(), true)),
        "data_received" | "read" => Some((bytes()?, true)),
        "eof_received" => Some(("EOF".to_owned(), true)),
        _ => None,
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => format!("{bytes} B"),
        10_000..0x10_0000 => format!("{} KiB", bytes >> 10),
        _ => format!("{:.1} MiB", (bytes >> 10) as f64 / 1024.0),
    }
}

fn middle(row: usize) -> usize {
    HEAD + row * ROW + ROW / 2
}

struct Layout<'a> {
    run: &'a Run,
    /// The tasks, main first, and last the socket.
    lanes: Vec<Lane>,
    /// One for each event.
    pills: Vec<Pill>,
}

impl<'a> Layout<'a> {
    fn new(run: &'a Run) -> Self {
        let events = &run.trace.events;
        let mut tasks = vec!["main".to_owned()];
        for task in events.iter().filter_map(Event::actor) {
            if !tasks.contains(&task) {
                tasks.push(task);
            }
        }
        if tasks.len() > MAX_TASKS {
            tasks.splice(MAX_TASKS - 1.., ["other".to_owned()]);
        }
        let pill = |event: &Event| Pill {
            lane: event.actor().map_or(tasks.len(), |actor| {
                tasks
                    .iter()
                    .position(|task| *task == actor)
                    .unwrap_or(tasks.len() - 1)
            }),
            text: match event.lost_its_waker() {
                true => "Pending ✕".to_owned(),
                false => event.name.chars().take(24).collect(),
            },
        };
        let pills: Vec<_> = events.iter().map(pill).collect();

        let tasks = tasks.iter().map(|task| match &task[..] {
            "main" => ("main task".to_owned(), "main"),
            "other" => ("other tasks".to_owned(), "task"),
            _ => (task.replacen("connection", "connection task", 1), "task"),
        });
        let mut lanes = Vec::new();
        let mut left = GUTTER / 2;
        for (index, (title, class)) in tasks
            .chain([("socket and runtime".to_owned(), "wire")])
            .enumerate()
        {
            let widths = pills
                .iter()
                .filter(|pill| pill.lane == index)
                .map(Pill::width);
            let width = widths.fold(MIN_LANE, usize::max);
            lanes.push(Lane {
                title,
                class,
                centre: left + width / 2,
                width,
            });
            left += width + if index == 0 { 2 * GUTTER } else { GUTTER };
        }
        Self { run, lanes, pills }
    }

    fn socket(&self) -> usize {
        self.lanes.len() - 1
    }

    fn edges(&self, pill: &Pill) -> (usize, usize) {
        let centre = self.lanes[pill.lane].centre;
        (centre - pill.width() / 2, centre + pill.width() / 2)
    }

    fn pill(&self, pill: &Pill, y: usize, class: &str) -> String {
        let lane = &self.lanes[pill.lane];
        format!(
            r#"<g class="pill {} {class}"><rect x="{}" y="{}" width="{}" height="18" rx="5"/><text x="{}" y="{}">{}</text></g>"#,
            lane.class,
            self.edges(pill).0,
            y - 9,
            pill.width(),
            lane.centre,
            y + 4,
            escape(&pill.text),
        )
    }

    /// A box in the main lane from each poll to its answer: the only time that the task runs.
    fn running(&self) -> String {
        let events = &self.run.trace.events;
        let bar = |(from, _)| {
            let is_answer = |event: &Event| matches!(&event.name[..], "Pending" | "Ready");
            let rows = events[from..]
                .iter()
                .position(is_answer)
                .unwrap_or(events.len() - from - 1);
            let Lane { centre, width, .. } = self.lanes[0];
            format!(
                r#"<rect class="running" x="{}" y="{}" width="{}" height="{}" rx="6"/>"#,
                centre - width / 2 - 3,
                middle(from) - ROW / 2 + 1,
                width + 6,
                (rows + 1) * ROW - 2,
            )
        };
        events
            .iter()
            .enumerate()
            .filter(|(_, event)| event.name == "poll")
            .map(bar)
            .collect()
    }

    fn wake_arrow(&self, wake: usize, poll: usize) -> String {
        let gutter = self.lanes[0].centre + self.lanes[0].width / 2 + GUTTER;
        let (left, right) = self.edges(&self.pills[wake]);
        let (start, bend) = if self.pills[wake].lane == 0 {
            (right, -8)
        } else {
            (left, 8)
        };
        let (top, bottom, tip) = (
            middle(wake),
            middle(poll),
            self.edges(&self.pills[poll]).1 + 1,
        );
        format!(
            r#"<g class="wake-arrow"><path d="M{start} {top}H{}q{} 0 {} 8V{}q0 8 -8 8H{}"/><path class="tip" d="M{tip} {bottom}l9 -5v10z"/></g>"#,
            gutter.saturating_add_signed(bend),
            -bend,
            -bend,
            bottom - 8,
            tip + 8,
        )
    }

    fn bytes_arrow(&self, row: usize, text: String, is_incoming: bool) -> String {
        let chip = Pill {
            lane: self.socket(),
            text,
        };
        let (task, socket) = (self.edges(&self.pills[row]).1 + 1, self.edges(&chip).0 - 1);
        let (tip, back) = if is_incoming { (task, 6) } else { (socket, -6) };
        let y = middle(row);
        format!(
            r#"<g class="bytes"><path d="M{task} {y}H{socket}"/><path class="tip" d="M{tip} {y}l{back} -3.5v7z"/></g>{}"#,
            self.pill(&chip, y, ""),
        )
    }

    fn event(&self, row: usize, width: usize) -> String {
        let (trace, y) = (&self.run.trace, middle(row));
        let event = &trace.events[row];
        let mut svg = format!(
            r#"<g class="event"><rect class="band" x="1" y="{}" width="{}" height="{ROW}" rx="5"/>"#,
            y - ROW / 2,
            width - 2,
        );
        if let Some(poll) = trace.poll_after(row).filter(|_| event.name == "wake") {
            svg += &self.wake_arrow(row, poll);
        }
        if let Some((text, is_incoming)) = on_the_wire(event) {
            svg += &self.bytes_arrow(row, text, is_incoming);
        }
        let class = match &event.name[..] {
            _ if event.lost_its_waker() => "lost",
            "poll" | "Ready" => "solid",
            "Pending" => "hollow",
            "wake" => "wake",
            _ => "",
        };
        if event.lost_its_waker() {
            let x = self.lanes[0].centre + self.lanes[0].width / 2 + 10;
            svg += &format!(
                r#"<text class="warning" x="{x}" y="{}">no waker kept</text>"#,
                y + 4
            );
        }
        svg + &self.pill(&self.pills[row], y, class) + "</g>"
    }

    /// A buffer's fill, as a bar in every row and a figure wherever it changes.
    fn gauge(&self, key: &str, left: usize) -> String {
        let events = &self.run.trace.events;
        let most = events
            .iter()
            .filter_map(|event| event.number(key))
            .fold(1, u64::max);
        let (mut bars, mut figures, mut fill) = (String::new(), String::new(), 0);
        for (row, event) in events.iter().enumerate() {
            if let Some(bytes) = event.number(key) {
                fill = bytes;
                let (x, y) = (left + 5, middle(row) + 4);
                figures += &format!(
                    r#"<text class="figure" x="{x}" y="{y}">{}</text>"#,
                    size(fill)
                );
            }
            let width = (fill as f64 / most as f64 * (GAUGE - 12) as f64).ceil();
            bars += &format!("M{left} {}h{width}v{ROW}H{left}z", middle(row) - ROW / 2);
        }
        let axis = format!("M{left} {HEAD}v{}", events.len() * ROW);
        format!(
            r#"<g class="gauge"><path class="fill" d="{bars}"/><path class="axis" d="{axis}"/>{figures}</g>"#
        )
    }
}

pub fn draw(run: &Run) -> Diagram {
    let layout = Layout::new(run);
    let events = &run.trace.events;
    let bottom = HEAD + events.len() * ROW + 6;
    let title = |class: &str, centre: usize, text: &str| {
        let (first, second) = text.split_once(' ').unwrap_or((text, ""));
        format!(
            r#"<text class="title {class}" x="{centre}" y="19">{} <tspan x="{centre}" dy="14">{}</tspan></text>"#,
            escape(first),
            escape(second),
        )
    };

    let (mut head, mut body, mut width) = (String::new(), String::new(), 0);
    for lane in &layout.lanes {
        head += &title(lane.class, lane.centre, &lane.title);
        body += &format!(
            r#"<path class="life" d="M{} {HEAD}V{bottom}"/>"#,
            lane.centre
        );
        width = lane.centre + lane.width / 2 + GUTTER / 2;
    }
    for (key, name) in GAUGES {
        if events
            .iter()
            .any(|event| event.number(key).is_some_and(|bytes| bytes > 0))
        {
            head += &title("", width + GAUGE / 2 - 4, name);
            body += &layout.gauge(key, width);
            width += GAUGE;
        }
    }
    body += &layout.running();
    body.extend((0..events.len()).map(|row| layout.event(row, width)));

    let mut notes = Vec::new();
    if run.trace.cut == 0
        && events
            .iter()
            .rfind(|event| event.lane == "main")
            .is_some_and(Event::lost_its_waker)
    {
        notes.push(("bad", "No wake, so main is never polled again".to_owned()));
    }
    if run.trace.cut > 0 {
        notes.push((
            "bad",
            format!(
                "✂ cut at {MAX_EVENTS} of {} events",
                MAX_EVENTS + run.trace.cut
            ),
        ));
    }
    notes.push(match run.end.is_success() {
        true => ("good", format!("✓ {}", run.end.describe())),
        false => ("bad", format!("✕ {}", run.end.describe())),
    });
    let mut height = bottom;
    for (class, note) in notes {
        height += ROW;
        let (x, y) = (width / 2, height - 4);
        body += &format!(r#"<text class="end {class}" x="{x}" y="{y}">{note}</text>"#);
    }
    Diagram {
        width,
        height: height + 8,
        head,
        body,
    }
}

impl Diagram {
    /// Two `<svg>` elements, titles above events, for a page.
    pub fn html(&self) -> String {
        let Self {
            width,
            height,
            head,
            body,
        } = self;
        format!(
            r#"<div class="diagram" style="--width:{width}px" aria-hidden="true"><svg class="head" viewBox="0 0 {width} {HEAD}">{head}</svg><svg viewBox="0 {HEAD} {width} {}">{body}</svg></div>"#,
            height - HEAD,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Program;
    use crate::run::End;
    use crate::trace::Trace;

    fn drawn(events: &[(&str, &str, &str)]) -> Diagram {
        let line = |(lane, name, fields): &_| format!("0\t{lane}\t{name}\ta.rs\t1\t{fields}\n");
        let trace = Trace::read(events.iter().map(line).collect::<String>().as_bytes()).unwrap();
        let (program, end) = (Program::parse("v3").unwrap(), End::Exited(0));
        draw(&Run {
            program,
            stdout: String::new(),
            stderr: String::new(),
            trace,
            end,
        })
    }

    #[test]
    fn only_a_wake_that_led_to_a_poll_has_an_arrow() {
        let wake = ("main", "wake", "by=connection_2");
        let diagram = drawn(&[wake, ("main", "poll", ""), ("main", "Ready", ""), wake]);
        assert_eq!(diagram.body.matches("wake-arrow").count(), 1);
        assert!(diagram.head.contains(">task 2<"));
    }

    #[test]
    fn a_crowd_of_tasks_shares_a_lane_and_their_names_stay_text() {
        let lanes = ["<a>", "b", "c", "d", "e"].map(|lane| (lane, "<script>", ""));
        let Diagram { head, body, .. } = drawn(&lanes);
        assert_eq!(head.matches("<text").count(), MAX_TASKS + 1);
        assert!(head.contains("&lt;a&gt;") && !body.contains("<script>"));
    }
}
