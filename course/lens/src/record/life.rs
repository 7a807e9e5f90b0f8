//! A task's life: it is spawned, polled and ended.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::here::{Here, Poll};
use super::log::What;
use super::state::{Ending, Recorder, SEES_TASKS};
use super::task::{Lane, Role, Task};
use crate::event::{MAIN, Place};
use crate::stack::Depth;

/// A poll that takes longer than this has done some work.
const WORK: Duration = Duration::from_micros(300);

impl Recorder {
    /// Names a new task.
    pub fn lane(&mut self, role: Role, at: &Place) -> String {
        let mains = self.tasks.values().filter(|task| task.role == Role::Main);
        match role {
            Role::Main => numbered(MAIN, mains.count() as u64 + 1),
            Role::Untraced => "block_on".to_owned(),
            Role::Spawned if at.file_name() == "connection.rs" => {
                self.connections += 1;
                numbered("connection", self.connections)
            }
            Role::Spawned | Role::Job => {
                self.spawned += 1;
                let word = if role == Role::Job { "job" } else { "task" };
                format!("{word} {}", self.spawned)
            }
        }
    }

    /// The lane of the task that this thread is running. `heard_at` names one that is new.
    pub fn lane_here(&mut self, here: &Here, heard_at: &Place) -> Option<Arc<Lane>> {
        let Some(id) = tokio::task::try_id().filter(|_| !SEES_TASKS && self.is_heard()) else {
            return Some(self.tasks.get(&here.task()?)?.lane.clone());
        };
        if !self.unseen.iter().any(|task| task.0 == id) {
            let (name, spawned_at) = (self.lane(Role::Spawned, heard_at), None);
            self.unseen.push((id, Arc::new(Lane { name, spawned_at })));
        }
        let task = self.unseen.iter().rfind(|task| task.0 == id)?;
        Some(task.1.clone())
    }

    pub fn spawn(&mut self, here: &Here, id: u64, role: Role, at: Place) {
        let (name, spawned_at) = (self.lane(role, &at), Some(at));
        let lane = Arc::new(Lane { name, spawned_at });
        if let Role::Spawned | Role::Job = role {
            let parent = self.progress(here);
            self.record(&lane, What::Spawn(parent), None, None);
        }
        let task = Task::new(lane, role, self.events, self.now);
        self.tasks.insert(id, task);
    }

    /// Notes that the running task has done something, and returns its lane.
    pub fn progress(&mut self, here: &Here) -> Option<Arc<Lane>> {
        let task = self.tasks.get_mut(&here.task()?)?;
        task.progressed = self.now;
        Some(task.lane.clone())
    }

    pub fn begin_poll(&mut self, here: &mut Here, id: u64, address: usize) -> Option<()> {
        let task = self.tasks.get_mut(&id)?;
        let (lane, at) = (task.lane.clone(), task.stack_in(task.polls));
        task.polls += 1;
        (task.polling, task.polled) = (Some(Instant::now()), self.now);
        task.unasked = !std::mem::take(&mut task.woken);
        here.on_exit = self.on_exit;
        here.polls.push(Poll {
            task: id,
            address,
            operation: None,
        });
        let number = self.record(&lane, What::Poll, at, None)?;
        self.tasks.get_mut(&id)?.logged(number);
        Some(())
    }

    /// tokio does not say what a poll returned. It counts as `Pending` until the task ends.
    pub fn end_poll(&mut self, here: &mut Here, id: u64, ready: bool) -> Option<()> {
        here.polls.pop_if(|poll| poll.task == id);
        let task = self.tasks.get_mut(&id)?;
        task.effort = match task.polling.take()?.elapsed() > WORK && SEES_TASKS {
            true => (task.effort + 1).min(100),
            false => task.effort.saturating_sub(1),
        };
        (task.in_place, task.wakers_at_rest) = (false, task.wakers);
        let kept = task.wakers > 0 || task.woken || task.role == Role::Untraced;
        let beside = std::mem::take(&mut task.before_last);
        let (what, at) = match ready {
            true => (What::Ready, None),
            false => (
                What::Pending {
                    kept,
                    beside,
                    end: None,
                },
                task.stack_in(task.polls),
            ),
        };
        let lane = task.lane.clone();
        let number = self.record(&lane, what, at, None)?;
        self.tasks.get_mut(&id)?.logged(number);
        Some(())
    }

    /// A task's span has closed. It was entered once more just before, to drop the future.
    pub fn end(&mut self, here: &mut Here, id: u64) -> Option<()> {
        let task = self.tasks.remove(&id)?;
        let [last_answer, drop_began, drop_ended] = task.logged;
        self.log.void(drop_began);
        self.log.void(drop_ended);
        here.ended = Some(task.lane.clone());

        let polls = task.polls.saturating_sub(1);
        let at = task.stack_in(polls);
        let panic = task.panic.filter(|_| thread::panicking());
        let end = self.stack(Depth::Top);
        if panic.is_some() {
            self.log.void(last_answer);
        } else {
            if let Some(What::Pending { end: slot, .. }) = self.log.get(last_answer) {
                slot.clone_from(&end);
            }
            let end = end.clone();
            self.record(&task.lane, What::Dropped { polls, end }, at.clone(), None);
        }
        // While main runs, a task ends unfinished only because somebody aborts it.
        if task.role != Role::Untraced && (panic.is_some() || self.main.is_none()) {
            let how = end
                .as_ref()
                .filter(|_| panic.is_none())
                .map_or(0, |it| it.id);
            let key = (task.lane.spawned_at.clone(), how, polls > 0);
            let ending = self.endings.entry(key).or_insert(Ending {
                lane: task.lane,
                count: 0,
                panic,
                end,
                at,
            });
            ending.count += 1;
        }
        Some(())
    }

    pub fn panicked(&mut self, here: &Here, message: &str, at: Place) -> Option<()> {
        let task = self.tasks.get_mut(&here.task()?)?;
        task.panic = Some(format!("at {at}: {message}"));
        let what = What::Note("panicked".into(), format!("message={message}"));
        let lane = task.lane.clone();
        self.record(&lane, what, None, Some(at)).map(drop)
    }
}

fn numbered(name: &str, number: u64) -> String {
    match number {
        1 => name.to_owned(),
        _ => format!("{name} {number}"),
    }
}
