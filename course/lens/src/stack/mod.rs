//! Where in the code something happened. A stack is cheap to take, and is read only when needed.

mod frame;
mod kind;
#[cfg_attr(feature = "tasks", path = "addresses.rs")]
#[cfg_attr(not(feature = "tasks"), path = "text.rs")]
mod raw;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::event::Place;
pub(crate) use frame::{Frame, is_own, place, root};
pub(crate) use kind::Kind;
pub(crate) use raw::{Raw, capture};

/// Only deep recursion makes more different stacks than this.
const MOST_STACKS: usize = 20_000;

/// How much of the stack to take.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tasks"), expect(dead_code))]
pub(crate) enum Depth {
    /// As far as this address on the stack, which is beyond the start of the poll.
    Poll(usize),
    /// Enough to tell which part of tokio is at work.
    Top,
}

/// The calls that led to one moment, from the root of the task if it was in one.
pub(crate) struct Stack {
    pub id: usize,
    raw: Raw,
    read: OnceLock<(Vec<Arc<Frame>>, Kind)>,
}

/// Makes one [`Stack`] of equal ones, so that each is stored and read once.
#[derive(Default)]
pub(crate) struct Stacks {
    known: HashMap<Raw, Arc<Stack>>,
    made: usize,
    /// Those that nobody has read yet.
    pub unread: Vec<Arc<Stack>>,
}

impl Stacks {
    pub fn intern(&mut self, raw: Raw) -> Arc<Stack> {
        if let Some(stack) = self.known.get(&raw) {
            return stack.clone();
        }
        if self.known.len() == MOST_STACKS {
            self.known.clear();
            self.unread.clear();
        }
        self.made += 1;
        let stack = Arc::new(Stack {
            id: self.made,
            raw: raw.clone(),
            read: OnceLock::new(),
        });
        self.known.insert(raw, stack.clone());
        self.unread.push(stack.clone());
        stack
    }
}

impl Stack {
    fn read(&self) -> &(Vec<Arc<Frame>>, Kind) {
        self.read.get_or_init(|| {
            let frames = raw::frames(&self.raw).take_while(|frame| !frame.is_root());
            let mut frames = Vec::from_iter(frames);
            let kind = Kind::of(&frames);
            frames.reverse();
            (frames, kind)
        })
    }

    /// Outermost first.
    pub fn frames(&self) -> &[Arc<Frame>] {
        &self.read().0
    }

    /// What the innermost calls are about.
    pub fn kind(&self) -> Kind {
        self.read().1
    }

    /// Whether it has been read already, and is that of a task that gives up its turn.
    pub fn is_known_to_yield(&self) -> bool {
        matches!(self.read.get(), Some((_, Kind::Yield | Kind::Budget)))
    }

    /// The program's own lines, outermost first.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::from_iter(self.frames().iter().filter_map(|frame| frame.own.clone()));
        places.dedup();
        places
    }

    /// The innermost `.await` of the program's own, or else its innermost line.
    pub fn awaits_at(&self) -> Option<Place> {
        let mut own = (0..self.frames().len())
            .rev()
            .filter(|&at| self.is_async(at));
        let awaited = own.find_map(|at| self.frames()[at].own.clone());
        awaited.or_else(|| self.places().pop())
    }

    /// Whether this frame is the body of an `async` block or function, which is at one `.await` at
    /// a time. Any other function, such as the closure in `select!`, may poll several futures.
    fn is_async(&self, at: usize) -> bool {
        let frames = self.frames();
        frames[at].is_closure() && !(at > 0 && frames[at - 1].function.contains("poll_fn::"))
    }

    /// Whether a task can wait here and at `other` at once, as in two branches of a `select!`.
    pub fn is_beside(&self, other: &Self) -> bool {
        let mut pairs = self.frames().iter().zip(other.frames());
        match pairs.position(|(ours, theirs)| ours != theirs) {
            Some(at) if self.frames()[at].function == other.frames()[at].function => {
                !self.is_async(at)
            }
            _ => true,
        }
    }

    /// Whether a task that waits here can be waiting for nothing else.
    pub fn is_alone(&self) -> bool {
        let mut frames = self.frames().iter().enumerate();
        frames.all(|(at, frame)| match frame.own {
            Some(_) => self.is_async(at),
            None => !frame.may_branch(),
        })
    }

    /// Whether this wait goes on when one beside it ends, as under `join!`.
    pub fn is_joined(&self) -> bool {
        let mut frames = self.frames().iter();
        frames.any(|frame| frame.function.contains("maybe_done::"))
    }

    /// Whether the program's innermost function here is a `poll` that was written by hand.
    pub fn is_in_own_poll(&self) -> bool {
        let own = self.frames().iter().rfind(|frame| frame.own.is_some());
        own.is_some_and(|frame| frame.name().starts_with("poll"))
    }
}
