//! What is known of one task. The evidence is only collected here: `explain` weighs it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::event::Place;
use crate::stack::Stack;

/// A task's name and origin, which outlive it in the log.
pub(crate) struct Lane {
    pub name: String,
    pub spawned_at: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The future in [`traced`](crate::traced()). Each poll has a waker of its own, and each clone
    /// of that is known.
    Main,
    /// Its wakers can be counted, but not told apart, and a future need not clone one again.
    Spawned,
    /// Any other future in `block_on`. Its wakers cannot be seen at all.
    Untraced,
    /// A closure in `spawn_blocking`.
    Job,
}

/// A reason to think that a task waits somewhere. The numbers are those of stacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    /// It cloned its waker.
    Cloned(usize),
    /// It woke itself.
    WokeItself(usize),
    /// A future of this type answered `Pending`, and left no other sign.
    Paused(usize, &'static str),
    /// One of the operations that tokio reports on, with this span, is not ready.
    Blocked(u64),
}

/// The latest time that a [`Sign`] was seen.
#[derive(Clone)]
pub(crate) struct Mark {
    pub sign: Sign,
    pub stack: Option<Arc<Stack>>,
    /// Orders the marks and releases of one task.
    pub order: u64,
    pub poll: u64,
    /// In how many polls in a row it has been seen, and since when.
    pub run: (u64, Duration),
    /// How many clones of the task's waker were made here, less those known to be gone.
    pub clones: usize,
    /// The span of the lock that it is blocked on.
    pub lock: Option<u64>,
}

pub(crate) struct Task {
    pub lane: Arc<Lane>,
    pub role: Role,
    /// Orders tasks by when they were spawned.
    pub number: u64,
    pub polls: u64,
    /// When the poll that is running began.
    pub polling: Option<Instant>,
    /// The watchdog's time of the latest poll.
    pub polled: Duration,
    /// The watchdog's time when it last did something for another task.
    pub progressed: Duration,
    /// Rises with each long poll and falls with each short one.
    pub effort: u32,
    /// Whether it is due for a poll.
    pub woken: bool,
    /// Whether its latest poll came without a wake, as the one does in which it is dropped.
    pub unasked: bool,
    /// Whether it has handed its thread's other work on, with `block_in_place`.
    pub in_place: bool,
    /// How many clones of its waker are alive, and how many were when its latest poll ended.
    pub wakers: usize,
    pub wakers_at_rest: usize,
    pub marks: BTreeMap<Sign, Mark>,
    /// For main, the sign that each live clone left, by its poll and its number.
    pub clones: BTreeMap<(u64, usize), Sign>,
    /// The latest mark, even if its cause is gone.
    pub last: Option<Mark>,
    /// The stacks of the few marks before that one in the same poll.
    pub before_last: Vec<Arc<Stack>>,
    /// The latest order at which each stack used up or dropped a clone.
    pub releases: BTreeMap<usize, (u64, Arc<Stack>)>,
    order: u64,
    /// The order at which no clone was last alive.
    pub cleared: u64,
    /// Whether its future is too small to hold anything.
    pub is_empty: bool,
    /// The numbers in the log of its last three `poll` and `Pending` events.
    pub logged: [Option<u64>; 3],
    pub panic: Option<String>,
}

impl Task {
    pub fn new(lane: Arc<Lane>, role: Role, number: u64, now: Duration) -> Self {
        Self {
            lane,
            role,
            number,
            polls: 0,
            polling: None,
            polled: now,
            progressed: now,
            effort: 0,
            woken: true,
            unasked: false,
            in_place: false,
            wakers: 0,
            wakers_at_rest: 0,
            marks: BTreeMap::new(),
            clones: BTreeMap::new(),
            last: None,
            before_last: Vec::new(),
            releases: BTreeMap::new(),
            order: 0,
            cleared: 0,
            is_empty: false,
            logged: [None; 3],
            panic: None,
        }
    }

    pub fn mark(&mut self, sign: Sign, stack: Option<Arc<Stack>>, cloned: bool) -> &mut Mark {
        self.order += 1;
        self.before_last.truncate(2);
        self.before_last.extend(self.stack_in(self.polls));
        let mark = self.marks.entry(sign).or_insert(Mark {
            sign,
            stack: None,
            order: 0,
            poll: 0,
            run: (0, self.polled),
            clones: 0,
            lock: None,
        });
        match self.polls - mark.poll {
            0 => {}
            1 => mark.run.0 += 1,
            _ => mark.run = (1, self.polled),
        }
        (mark.stack, mark.order, mark.poll) = (stack, self.order, self.polls);
        mark.clones += usize::from(cloned);
        self.last = Some(mark.clone());
        mark
    }

    /// A clone of its waker is gone, at `stack` if that is known.
    pub fn release(&mut self, stack: Option<Arc<Stack>>) {
        self.wakers = self.wakers.saturating_sub(1);
        if self.wakers == 0 {
            self.cleared = self.order;
        } else if let Some(stack) = stack {
            self.order += 1;
            self.releases.insert(stack.id, (self.order, stack));
        }
    }

    /// Where it last showed a sign of waiting, if that was in the poll with this number.
    pub fn stack_in(&self, poll: u64) -> Option<Arc<Stack>> {
        let last = self.last.as_ref().filter(|mark| mark.poll == poll);
        last?.stack.clone()
    }

    pub fn logged(&mut self, number: u64) {
        self.logged = [self.logged[1], self.logged[2], Some(number)];
    }
}
