//! Decides what each row of a timeline shows: the events, then the tasks that still wait, then the
//! end.

use super::html::size;
use super::narrate::narrate;
use super::run::Run;
use crate::{Cause, Diagnosis, Event, Place, Unfinished};

/// More kinds of waiting task than this are left to the report under the timeline.
const MOST_WAITS: usize = 20;
/// The writes in a row, with nothing sent between them, that make a growing queue.
const GROWTH: usize = 3;

/// The lanes that are no task, in the order that they are drawn.
pub const OUTSIDE: [&str; 4] = ["timer", "thread", "runtime", "socket"];

#[derive(Default)]
pub struct Row<'a> {
    /// `None` for the rows that follow the events.
    pub event: Option<&'a Event>,
    /// Whoever acts. `None` for the end, which stands across all lanes.
    pub lane: Option<String>,
    pub label: String,
    /// The CSS class of the label.
    pub style: &'static str,
    /// A few words beside the label, on what is wrong here.
    pub warning: Option<String>,
    /// What crosses the socket, and whether it comes in.
    pub wire: Option<(String, bool)>,
    pub details: String,
    /// Text with `code` in it.
    pub sentence: String,
    pub place: Option<&'a Place>,
}

pub fn rows(run: &Run) -> Vec<Row<'_>> {
    let failed = !run.is_success();
    // The launcher's complaint is part of the end.
    let (events, complaint) = match &run.recording.events[..] {
        [events @ .., last] if last.name == "failed" => (events, &last.fields[..]),
        events => (events, ""),
    };
    let events: Vec<_> = (0..events.len())
        .filter(|&index| !is_idle_wake(&events[index..]))
        .map(|index| &events[index])
        .collect();
    let row = |index| happened(&events, index, failed);
    let mut rows: Vec<_> = (0..events.len()).map(row).collect();
    if let Some(index) = start_of_growth(&events).filter(|_| failed) {
        rows[index].warning = Some("the queue only grows".into());
        rows[index].sentence += " From here on the socket takes nothing, and each write adds more.";
    }
    let diagnosis = run.diagnosis();
    let marked = rows.iter().find(|row| row.style == "lost");
    let mut place = marked.or(rows.last()).and_then(|row| row.place);
    if let Some(diagnosis) = diagnosis {
        let groups = run.recording.report.groups();
        let waits = groups.iter().take(MOST_WAITS);
        let waits: Vec<_> = waits.map(|group| waiting(group, diagnosis)).collect();
        // Whoever lost a waker is the culprit. Otherwise the first task is as good as any.
        let lost = |row: &&Row| {
            let last = rows.iter().rfind(|earlier| earlier.lane == row.lane);
            last.and_then(|row| row.event)
                .is_some_and(Event::lost_its_waker)
        };
        place = (waits.iter().find(lost).or(waits.first())).and_then(|row| row.place);
        rows.extend(waits);
    }
    rows.push(Row {
        label: run.verdict(),
        details: complaint.into(),
        style: if failed { "bad" } else { "good" },
        sentence: match diagnosis {
            Some(diagnosis) => diagnosis.explanation().into(),
            None if events.is_empty() => "Nothing was recorded before the end.".into(),
            None => match &run.recording.report.remarks.join("; ")[..] {
                "" => "The run is over.".into(),
                remarks => format!("The run is over: {remarks}."),
            },
        },
        place,
        ..Row::default()
    });
    rows
}

/// Whether the first of `events` is a task's wake of itself as it ends, which leads to nothing.
fn is_idle_wake(events: &[Event]) -> bool {
    let wake = &events[0];
    let own = events.iter().filter(|event| event.lane == wake.lane);
    let next = || {
        own.map(|event| &event.name[..])
            .find(|name| ["poll", "Pending", "Ready", "dropped"].contains(name))
    };
    wake.name == "wake" && actor(wake) == wake.lane && matches!(next(), Some("Ready" | "dropped"))
}

fn happened<'a>(events: &[&'a Event], index: usize, run_failed: bool) -> Row<'a> {
    let event = events[index];
    let wrong = |words: &str| Some(words.to_owned());
    let warning = match (&event.name[..], event.number("lost")) {
        _ if event.lost_its_waker() => wrong("no waker kept"),
        ("dropped", _) if event.number("polls") == Some(0) => wrong("never ran"),
        ("dropped", _) => wrong("cut off"),
        (_, Some(lost @ 1..)) => Some(format!("{} lost", size(lost))),
        _ => None,
    };
    // An idle task needs no waker, and many a sound program leaves a task behind.
    let warning = warning.filter(|_| run_failed);
    let is_bad = warning.is_some() || event.name == "panicked" || event.failure().is_some();
    let label = match (&event.name[..], event.number("bytes")) {
        ("take", Some(0)) => "take EOF".into(),
        ("take", Some(bytes)) => format!("take {}", size(bytes)),
        (name, _) => name.chars().take(24).collect(),
    };
    let time = format!("{:.1} ms", event.micros as f64 / 1000.0);
    let details = [&event.lane, &event.fields, &time].map(String::as_str);
    let details: Vec<_> = details.into_iter().filter(|it| !it.is_empty()).collect();
    Row {
        event: Some(event),
        lane: Some(actor(event)),
        label,
        style: match &event.name[..] {
            _ if is_bad => "lost",
            "poll" | "Ready" => "solid",
            "Pending" | "dropped" => "hollow",
            "wake" => "wake",
            _ => "",
        },
        warning,
        wire: on_the_wire(event),
        details: details.join(" · "),
        sentence: narrate(event, &events[..index]),
        place: event.place.as_ref(),
    }
}

fn waiting<'a>(group: &[&'a Unfinished], diagnosis: Diagnosis) -> Row<'a> {
    let task = group[0];
    let others = match group.len() - 1 {
        0 => String::new(),
        others => format!(" So do {others} more like it."),
    };
    let chain: Vec<_> = task.waits_at.iter().map(Place::to_string).collect();
    let is_blameless = diagnosis == Diagnosis::Waiting;
    Row {
        lane: Some(task.lane.clone()),
        label: match group.len() {
            1 => "waits".into(),
            count => format!("{count} wait"),
        },
        style: if is_blameless { "hollow" } else { "lost" },
        details: chain.join(" → "),
        sentence: format!(
            "At the end, {} waits for {}.{others}",
            task.lane, task.waits_for
        ),
        place: task.waits_at.last().or(Some(&task.spawned_at)),
        ..Row::default()
    }
}

/// A wake or a spawn stands in the lane of its cause.
fn actor(event: &Event) -> String {
    match event.cause() {
        None => event.lane.clone(),
        Some(Cause::Task(lane)) => lane,
        Some(Cause::Timer) => "timer".into(),
        Some(Cause::Socket) => "socket".into(),
        Some(Cause::Thread) => "thread".into(),
        Some(Cause::Runtime) => "runtime".into(),
    }
}

fn on_the_wire(event: &Event) -> Option<(String, bool)> {
    Some(match (&event.name[..], event.number("bytes")) {
        ("sent", Some(bytes)) => (size(bytes), false),
        ("read", Some(0)) | ("eof_received", _) => ("EOF".into(), true),
        ("data_received" | "read", Some(bytes)) => (size(bytes), true),
        _ if event.failure()?.contains("Reset") => ("RESET".into(), true),
        _ => return None,
    })
}

/// The first of the writes that end a run with nothing sent between them, if they are many.
fn start_of_growth(events: &[&Event]) -> Option<usize> {
    let queued = |(_, event): &(usize, &&Event)| event.number("queued").is_some();
    let last_first = events.iter().enumerate().rev().filter(queued);
    let writes: Vec<_> = last_first
        .take_while(|(_, it)| it.name == "write")
        .collect();
    Some(writes.last().filter(|_| writes.len() >= GROWTH)?.0)
}
