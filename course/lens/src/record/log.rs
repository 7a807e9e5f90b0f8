//! The latest events. They stay as they were noted until somebody asks for them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::task::Lane;
use crate::event::{Event, MAIN, Place};
use crate::recording::Recording;
use crate::stack::{Kind, Stack};

/// A hang is at the end of a run, so it is the start that is forgotten.
const MOST_EVENTS: usize = 2000;

#[derive(Clone)]
pub(crate) enum What {
    Spawn(Option<Arc<Lane>>),
    Poll,
    /// With the stack that ended the task, if no poll followed: it tells whether this was `Ready`.
    Pending {
        kept: bool,
        /// Where else it may wait.
        beside: Vec<Arc<Stack>>,
        end: Option<Arc<Stack>>,
    },
    /// By the task that was running, or else perhaps by the one that had just ended on its thread.
    Wake {
        by: Option<Arc<Lane>>,
        ended: Option<Arc<Lane>>,
        from: Option<Arc<Stack>>,
    },
    Ready,
    /// It is no event if `end` shows that the task had finished.
    Dropped {
        polls: u64,
        end: Option<Arc<Stack>>,
    },
    Note(String, String),
    /// What looked like a poll was the task being dropped.
    Void,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub micros: u64,
    pub lane: Arc<Lane>,
    pub what: What,
    /// Where the task waits or waited.
    pub at: Option<Arc<Stack>>,
    /// The line to show if no stack names one.
    pub place: Option<Place>,
}

#[derive(Clone)]
pub(crate) struct Log {
    pub start: Instant,
    entries: VecDeque<Entry>,
    skipped: u64,
}

impl Log {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            entries: VecDeque::new(),
            skipped: 0,
        }
    }

    /// Returns the entry's number.
    pub fn push(&mut self, entry: Entry) -> u64 {
        if self.entries.len() == MOST_EVENTS {
            self.entries.pop_front();
            self.skipped += 1;
        }
        self.entries.push_back(entry);
        self.skipped + self.entries.len() as u64 - 1
    }

    /// The entry with this number, unless it has been forgotten.
    pub fn get(&mut self, number: Option<u64>) -> Option<&mut What> {
        let index = number?.checked_sub(self.skipped)?;
        Some(&mut self.entries.get_mut(index as usize)?.what)
    }

    pub fn void(&mut self, number: Option<u64>) {
        if let Some(what) = self.get(number) {
            *what = What::Void;
        }
    }

    pub fn recording(&self) -> Recording {
        let mut recording = Recording {
            skipped: self.skipped,
            ..Recording::default()
        };
        for entry in &self.entries {
            if let Some(event) = entry.event() {
                let lane = entry.lane.spawned_at.clone();
                recording
                    .lanes
                    .extend(lane.map(|at| (event.lane.clone(), at)));
                recording.events.push(event);
            }
        }
        recording
    }
}

pub(crate) fn was_cancelled(end: &Stack) -> bool {
    end.kind() == Kind::Cancel
}

impl Entry {
    /// Main's events and the program's own are sure at once. Reading a stack would take too long.
    pub fn as_it_happens(&self) -> Option<Event> {
        let mut entry = self.clone();
        entry.at = None;
        if let What::Wake { from, .. } = &mut entry.what {
            *from = None;
        }
        let is_sure = self.lane.name == MAIN || matches!(self.what, What::Note(..));
        entry.event().filter(|_| is_sure)
    }

    pub fn event(&self) -> Option<Event> {
        let mut place = self.at.as_ref().and_then(|stack| stack.awaits_at());
        let by = |lane: &str| format!("by={}", lane.replace(' ', "_"));
        let (name, fields) = match &self.what {
            What::Void => return None,
            What::Dropped { end: Some(end), .. } if !was_cancelled(end) => return None,
            What::Dropped { polls, .. } => ("dropped", format!("polls={polls}")),
            What::Spawn(parent) => ("spawn", by(parent.as_ref().map_or("thread", |it| &it.name))),
            What::Poll => ("poll", String::new()),
            What::Ready => ("Ready", String::new()),
            What::Pending { end: Some(end), .. } if !was_cancelled(end) => {
                place = None;
                ("Ready", String::new())
            }
            What::Pending { kept, beside, .. } => {
                let mut fields = format!("waker={}", if *kept { "kept" } else { "lost" });
                if let Some(stack) = self.at.as_ref().filter(|_| *kept) {
                    let beside = beside.iter().filter(|it| it.is_beside(stack));
                    let kinds = beside.chain([stack]).map(|it| it.kind());
                    // Of several waits, the socket tells most, and a time limit least.
                    let kind = kinds.max_by_key(|&it| (it == Kind::Socket, it != Kind::Timer));
                    fields.extend([" on=", kind.unwrap_or(Kind::Unknown).words().0]);
                }
                ("Pending", fields)
            }
            What::Wake {
                by: task,
                ended,
                from,
            } => {
                let own = from.as_ref().filter(|_| task.is_some());
                place = own.and_then(|stack| stack.places().pop()).or(place);
                let cause = match (task, ended, from.as_ref().map(|stack| stack.kind())) {
                    (Some(task), ..) | (_, Some(task), Some(Kind::Task)) => &task.name,
                    (.., Some(Kind::Yield | Kind::Budget)) => &self.lane.name,
                    (.., Some(Kind::Timer)) => "timer",
                    (.., Some(Kind::Socket | Kind::Signal | Kind::Process)) => "socket",
                    (.., Some(_)) => "thread",
                    (.., None) => "runtime",
                };
                ("wake", by(cause))
            }
            What::Note(name, fields) => (&name[..], fields.clone()),
        };
        Some(Event {
            micros: self.micros,
            lane: self.lane.name.clone(),
            name: name.to_owned(),
            place: (place.or_else(|| self.place.clone())).or_else(|| self.lane.spawned_at.clone()),
            fields,
        })
    }
}
