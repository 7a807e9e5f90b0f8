//! Reads the file that a step writes when `STEP_TRACE_FILE` is set.
//!
//! A line is one event: microseconds, lane, name, source file, line and `key=value` fields, with
//! tabs between them.

use std::io::{self, BufRead};

/// A timeline shows this many events at most.
pub const MAX_EVENTS: usize = 500;

pub struct Event {
    pub micros: u64,
    pub lane: String,
    pub name: String,
    pub file: String,
    pub line: usize,
    pub fields: String,
}

impl Event {
    fn parse(line: &str) -> Option<Self> {
        let mut columns = line.splitn(6, '\t');
        Some(Self {
            micros: columns.next()?.parse().ok()?,
            lane: columns.next()?.to_owned(),
            name: columns.next()?.to_owned(),
            file: columns.next()?.replace('\\', "/"),
            line: columns.next()?.parse().ok()?,
            fields: columns.next().unwrap_or_default().to_owned(),
        })
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields
            .split(' ')
            .find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        self.field(key)?.parse().ok()
    }

    /// The lane of the task that did this, or `None` for a wake by the runtime.
    pub fn actor(&self) -> Option<String> {
        match self.field("by").filter(|_| self.name == "wake") {
            Some("runtime") => None,
            Some(task) => Some(task.replace('_', " ")),
            None => Some(self.lane.clone()),
        }
    }

    pub fn lost_its_waker(&self) -> bool {
        self.field("waker") == Some("lost")
    }
}

#[derive(Default)]
pub struct Trace {
    /// The first [`MAX_EVENTS`] events.
    pub events: Vec<Event>,
    /// How many more there were.
    pub cut: usize,
}

impl Trace {
    pub fn read(file: impl BufRead) -> io::Result<Self> {
        let mut trace = Self::default();
        for line in file.split(b'\n') {
            let line = line?;
            if trace.events.len() == MAX_EVENTS {
                trace.cut += 1;
            } else {
                // A killed run may leave half a line, which is no event.
                trace
                    .events
                    .extend(Event::parse(&String::from_utf8_lossy(&line)));
            }
        }
        Ok(trace)
    }

    /// The poll that the wake at `index` caused, if one came.
    pub fn poll_after(&self, index: usize) -> Option<usize> {
        let lane = &self.events[index].lane;
        let is_poll = |event: &Event| event.name == "poll" && event.lane == *lane;
        Some(index + self.events[index..].iter().position(is_poll)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_line_is_dropped_and_a_flood_is_counted() {
        let poll = "1\tmain\tpoll\tsrc\\main.rs\t9\t\n";
        let trace = Trace::read(format!("{poll}2\tmain\tPen").as_bytes()).unwrap();
        assert_eq!(trace.events.len(), 1);
        assert_eq!(trace.events[0].file, "src/main.rs");

        let trace = Trace::read(poll.repeat(MAX_EVENTS + 3).as_bytes()).unwrap();
        assert_eq!((trace.events.len(), trace.cut), (MAX_EVENTS, 3));
    }
}
