//! What the lens makes of a program that has stopped moving, and the words for it.

use std::fmt::{self, Display};

use crate::event::Place;

/// Why a program does not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// A task returned `Pending`, and nothing holds its waker.
    LostWaker,
    /// A task asks for its next poll in every poll.
    SelfWakes,
    /// A poll has not returned.
    NeverYielded,
    /// Tasks wait for each other, for locks or for channels.
    Deadlock,
    /// Something outside the tasks could still move things. This one is no accusation.
    Waiting,
}

impl Diagnosis {
    /// Every diagnosis.
    pub const ALL: [Self; 5] = [
        Self::LostWaker,
        Self::SelfWakes,
        Self::NeverYielded,
        Self::Deadlock,
        Self::Waiting,
    ];

    /// Its name in messages, in JSON and in the book.
    pub fn name(self) -> &'static str {
        match self {
            Self::LostWaker => "lost-waker",
            Self::SelfWakes => "self-wakes",
            Self::NeverYielded => "never-yielded",
            Self::Deadlock => "deadlock",
            Self::Waiting => "waiting",
        }
    }

    /// What it means and what to do about it, as one paragraph of Markdown.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::LostWaker => {
                "A future returned `Pending` and kept no waker, so nothing will poll it again. \
                 Before you return `Pending`, store `cx.waker().clone()` where the other side will \
                 find it and wake it, or pass `cx` to a future that does and keep that future."
            }
            Self::SelfWakes => {
                "A future wakes itself whenever it is polled, so the runtime polls it in a busy \
                 loop that burns a whole core. Store the waker instead, and leave the waking to \
                 whoever changes the state."
            }
            Self::NeverYielded => {
                "A poll has not returned, and until it does its thread runs no other task. Look \
                 for a loop that never waits, a blocking call, or a `std` lock whose guard another \
                 task holds across an `.await`."
            }
            Self::Deadlock => {
                "Tasks wait for another task, a lock or a channel, and whoever could end the wait \
                 is waiting too. Look for a sender that is never dropped, a full channel that \
                 nobody reads, or a guard that is held across an `.await`."
            }
            Self::Waiting => {
                "A socket, a timer, a blocking job or a thread could still move things, so this \
                 need not be a bug. If it lasts, check that the other side has what it needs to \
                 answer."
            }
        }
    }
}

/// A task that has not finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Unfinished {
    /// Its lane in the events.
    pub lane: String,
    /// The call of `spawn`, or of `block_on`.
    pub spawned_at: Place,
    /// The program's own lines where it waits, outermost first. Under `select!` or `join!`, one
    /// branch follows the other. Empty if the lens cannot tell.
    pub waits_at: Vec<Place>,
    /// Words that follow "waits for".
    pub waits_for: String,
}

/// The state of a program at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// `None` if the program has ended.
    pub diagnosis: Option<Diagnosis>,
    /// Whether things have stood like this for long enough to say so unasked.
    pub settled: bool,
    /// In the order that they were spawned.
    pub tasks: Vec<Unfinished>,
    /// Sentences on tasks that panicked or were dropped unfinished.
    pub remarks: Vec<String>,
}

/// More kinds of task than this would scroll the diagnosis off the screen.
const MOST_GROUPS: usize = 20;

impl Report {
    /// The tasks, with alike ones together.
    pub fn groups(&self) -> Vec<Vec<&Unfinished>> {
        let mut index = std::collections::HashMap::new();
        let mut groups: Vec<Vec<_>> = Vec::new();
        for task in &self.tasks {
            let key = (&task.spawned_at, &task.waits_at, &task.waits_for);
            let at = *index.entry(key).or_insert(groups.len());
            groups.resize(groups.len().max(at + 1), Vec::new());
            groups[at].push(task);
        }
        groups
    }

    /// Where each task waits and for what. `code` may give the text of a line.
    pub fn describe_tasks(&self, code: impl Fn(&Place) -> Option<String>) -> String {
        let groups = self.groups();
        let mut text = String::new();
        for group in groups.iter().take(MOST_GROUPS) {
            let Unfinished {
                lane,
                spawned_at,
                waits_at,
                waits_for,
            } = group[0];
            let started = match lane.starts_with(crate::event::MAIN) {
                true => "started",
                false => "spawned",
            };
            let (who, wait) = match group.len() {
                1 => (lane.clone(), "waits"),
                count => (format!("{lane} and {} more like it", count - 1), "wait"),
            };
            text += &format!("{who}, {started} at {spawned_at}, {wait} for {waits_for}\n");
            for place in waits_at {
                let line = format!("    at {place}  {}", code(place).unwrap_or_default());
                text.extend([line.trim_end(), "\n"]);
            }
        }
        if let Some(rest @ [_, ..]) = groups.get(MOST_GROUPS..) {
            text += &format!("and {} more tasks\n", rest.concat().len());
        }
        text
    }

    /// The tasks, the remarks and the diagnosis.
    pub fn describe(&self, code: impl Fn(&Place) -> Option<String>) -> String {
        let mut text = self.describe_tasks(code);
        text.extend(self.remarks.iter().flat_map(|remark| [remark, "\n"]));
        if let Some(diagnosis) = self.diagnosis {
            text += &format!("{}: {}\n", diagnosis.name(), diagnosis.explanation());
        }
        text
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(|_| None))
    }
}
