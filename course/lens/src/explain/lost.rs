//! A task that nothing can wake, which is not always a bug.

use super::waits::{kind, stack_is};
use crate::event::Place;
use crate::record::task::{Sign, Task};
use crate::stack::{Kind, Stack};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lost {
    /// It asked for that, with `pending()`.
    OnPurpose,
    Surely,
    /// It left no sign, and `pending()` leaves none either.
    Perhaps,
}

/// Why a task has no waker, and where it waits if that is certain.
pub(super) fn lost(task: &Task) -> (Lost, Vec<Place>) {
    let Some(last) = task.last.as_ref().filter(|mark| mark.poll == task.polls) else {
        return (Lost::Perhaps, Vec::new());
    };
    let lost = match last.sign {
        Sign::Paused(..) if kind(last) == Kind::Never => Lost::OnPurpose,
        // Some `async` function or library that was not watched, which may end in `pending()`.
        Sign::Paused(_, name)
            if name.ends_with('}') || name.contains("::pending::") || name.contains("dyn ") =>
        {
            Lost::Perhaps
        }
        Sign::Paused(..) => Lost::Surely,
        _ if task.wakers < task.wakers_at_rest || stack_is(last, Stack::is_in_own_poll) => {
            Lost::Surely
        }
        // The future that left this sign was dropped, and the task went on to somewhere else.
        _ => return (Lost::Perhaps, Vec::new()),
    };
    (
        lost,
        last.stack
            .as_ref()
            .map(|it| it.places())
            .unwrap_or_default(),
    )
}
