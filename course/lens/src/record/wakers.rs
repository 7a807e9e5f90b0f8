//! What is done with a task's waker, and the other signs of where it waits.

use super::here::{Here, count_signs};
use super::log::What;
use super::state::{Look, Recorder, SEES_TASKS};
use super::task::{Role, Sign};
use crate::event::Place;

impl Recorder {
    /// Returns the sign that the clone left, if it left one.
    pub fn cloned(&mut self, here: &mut Here, id: u64) -> Option<Sign> {
        self.tasks.get_mut(&id)?.wakers += 1;
        // Anybody may clone a waker that they hold, and that says nothing of where the task is.
        here.task().filter(|&task| task == id)?;
        if let Some(operation) = here.operation() {
            // Its stack is taken only if it turns out not to be ready.
            operation.cloned = true;
            return None;
        }
        let stack = self.stack(here.depth());
        let sign = Sign::Cloned(stack.as_ref().map_or(0, |stack| stack.id));
        self.tasks.get_mut(&id)?.mark(sign, stack, true);
        count_signs(1);
        Some(sign)
    }

    pub fn dropped(&mut self, here: &mut Here, id: u64) -> Option<()> {
        let task = self.tasks.get(&id)?;
        let is_its_own = here.task() == Some(id);
        let in_operation = is_its_own && here.operation().is_some();
        if is_its_own && !in_operation {
            count_signs(-1);
        }
        // The stack only serves to tell which clone this was.
        let is_unclear = task.role == Role::Spawned && task.wakers > 1 && !in_operation;
        let stack = is_unclear.then(|| self.stack(here.depth())).flatten();
        self.tasks.get_mut(&id)?.release(stack);
        Some(())
    }

    /// `used_up` is for `wake`, as opposed to `wake_by_ref`.
    pub fn woken(&mut self, here: &mut Here, id: u64, used_up: bool) -> Option<()> {
        let task = self.tasks.get_mut(&id)?;
        task.woken = true;
        let (lane, at) = (task.lane.clone(), task.stack_in(task.polls));
        let is_its_own = here.task() == Some(id);
        // A busy program gives up the line that woke a task, but not the cause.
        let is_wanted = is_its_own || here.task().is_none() || self.spare_stacks > 0;
        // tokio is about to use the clone that a task yields with, and that stack says as much.
        let yielded = at
            .clone()
            .filter(|it| here.task().is_none() && it.is_known_to_yield());
        let from = yielded.or_else(|| is_wanted.then(|| self.stack(here.depth()))?);
        self.spare_stacks = self.spare_stacks.saturating_sub(1);

        let task = self.tasks.get_mut(&id)?;
        if used_up {
            task.release(from.clone());
        }
        if is_its_own {
            let sign = Sign::WokeItself(from.as_ref().map_or(0, |stack| stack.id));
            task.mark(sign, from.clone(), false);
            count_signs(1);
        } else {
            self.progress(here);
        }
        if let Some(main) = self.main.as_mut().filter(|main| main.task == id)
            && let Look::Asked | Look::Done = main.look
        {
            main.look = Look::None;
        }
        let what = What::Wake {
            by: self.lane_here(here, &Place::default()),
            ended: here.ended.take(),
            from: from.filter(|_| SEES_TASKS),
        };
        self.record(&lane, what, at, None).map(drop)
    }

    /// A future of the type `name` has answered `Pending`.
    pub fn paused(&mut self, here: &Here, name: &'static str) -> Option<()> {
        let id = here.task()?;
        let stack = self.stack(here.depth())?;
        let sign = Sign::Paused(stack.id, name);
        self.tasks.get_mut(&id)?.mark(sign, Some(stack), false);
        count_signs(1);
        Some(())
    }
}
