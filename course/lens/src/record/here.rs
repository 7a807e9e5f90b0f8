//! What the current thread is in the middle of.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::task::Lane;
use crate::stack::Depth;

thread_local! {
    pub(super) static HERE: RefCell<Here> = RefCell::default();
    /// Rises with each sign of waiting that this thread leaves, and falls when it takes one back.
    pub(super) static SIGNS: Cell<i64> = const { Cell::new(0) };
}

#[derive(Default)]
pub(crate) struct Here {
    /// More than one under a `LocalSet`, or a `block_on` in a blocking job.
    pub polls: Vec<Poll>,
    /// The span of the lock whose code is running, and how often it has been entered.
    pub lock: Option<(u64, usize)>,
    /// tokio wakes whoever awaits a task after it has dropped that task.
    pub ended: Option<Arc<Lane>>,
    /// Called if the thread ends inside a poll, which only `process::exit` can make it do.
    pub on_exit: Option<fn()>,
}

pub(crate) struct Poll {
    pub task: u64,
    /// An address on the stack, a little beyond the start of the poll.
    pub address: usize,
    /// The outermost of tokio's operations that is being polled.
    pub operation: Option<Operation>,
}

pub(crate) struct Operation {
    pub span: u64,
    pub depth: usize,
    pub ready: Option<bool>,
    pub cloned: bool,
}

impl Here {
    pub fn task(&self) -> Option<u64> {
        self.polls.last().map(|poll| poll.task)
    }

    pub fn operation(&mut self) -> Option<&mut Operation> {
        self.polls.last_mut()?.operation.as_mut()
    }

    pub fn depth(&self) -> Depth {
        let poll = self.polls.last();
        poll.map_or(Depth::Top, |poll| Depth::Poll(poll.address))
    }
}

impl Drop for Here {
    fn drop(&mut self) {
        if let Some(on_exit) = self.on_exit.filter(|_| !self.polls.is_empty()) {
            on_exit();
        }
    }
}

/// The address of a poll that begins in a function whose frame is at most `margin` bytes up.
pub(super) fn poll_address(margin: usize) -> usize {
    (&raw const margin).addr() + margin
}

pub(super) fn count_signs(change: i64) {
    SIGNS.set(SIGNS.get() + change);
}
