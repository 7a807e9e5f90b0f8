//! How one task stands.

use std::time::Duration;

use super::lost::{Lost, lost};
use super::waits::{self, Waits, kind};
use crate::event::Place;
use crate::record::state::{Look, Recorder, SEES_TASKS};
use crate::record::task::{Mark, Role, Sign, Task};
use crate::stack::Kind;

/// How long things have to stand still before the lens speaks.
pub(crate) const QUIET: Duration = Duration::from_secs(1);
/// A task that yields, or is always ready to go on, may just have much to do, so it is given longer.
const BUSY: Duration = Duration::from_secs(3);

pub(super) enum Standing {
    /// A blocking job, or a task in `block_in_place`.
    Blocking,
    Running,
    /// Its poll goes on and on. True once that has lasted for long enough to say so unasked.
    Holding(bool),
    /// It wakes itself in each poll. True once that has gone on for long enough.
    Spinning(bool, Kind),
    /// It has been woken, or has yet to be polled at all.
    Due,
    Lost(Lost),
    /// It was not woken, but could go on.
    Missed,
    Waiting(Vec<waits::Wait>),
}

impl Recorder {
    /// With the lines where the task waits.
    pub(super) fn standing(&self, id: u64, task: &Task) -> (Standing, Vec<Place>) {
        let is_main = self.main.as_ref().is_some_and(|main| main.task == id);
        let standing = if is_main && self.look() == Look::WentOn {
            Standing::Missed
        } else if task.role == Role::Job || task.in_place {
            Standing::Blocking
        } else if task.polling.is_some() && self.now - task.polled >= QUIET / 2 {
            Standing::Holding(self.now - task.polled >= QUIET)
        } else if let Some((mark, settled)) = self.spin(task) {
            let places = mark.stack.as_ref().map(|stack| stack.places());
            return (
                Standing::Spinning(settled, kind(mark)),
                places.unwrap_or_default(),
            );
        } else if task.polling.is_some() {
            Standing::Running
        } else if task.woken {
            let places = task.stack_in(task.polls).map(|stack| stack.places());
            return (Standing::Due, places.unwrap_or_default());
        } else if let Some(Waits { waits, places }) = waits::waits(task) {
            return (Standing::Waiting(waits), places);
        } else {
            let (lost, places) = lost(task);
            return (Standing::Lost(lost), places);
        };
        (standing, Vec::new())
    }

    /// The place where a task has asked for its next poll in poll after poll, and done little else.
    fn spin<'a>(&self, task: &'a Task) -> Option<(&'a Mark, bool)> {
        if self.now - task.polled >= QUIET / 2 {
            return None;
        }
        let recent = task.marks.values().filter(|it| it.poll + 1 >= task.polls);
        recent.filter(|mark| mark.run.0 >= 100).find_map(|mark| {
            // Each of a crowd of tasks that take turns gets fewer. Without `tasks`, stacks are slow.
            let is_rapid = task.effort < 50 && (mark.run.0 >= 2000 || !SEES_TASKS);
            let lasted = self.now - mark.run.1.max(task.progressed);
            let enough = match (mark.sign, kind(mark)) {
                (_, Kind::Budget) => BUSY,
                (_, Kind::Yield) if is_rapid && SEES_TASKS => BUSY,
                (Sign::WokeItself(_), _) | (_, Kind::Yield) if is_rapid => QUIET,
                _ => return None,
            };
            (lasted >= QUIET / 2).then_some((mark, lasted >= enough))
        })
    }
}
