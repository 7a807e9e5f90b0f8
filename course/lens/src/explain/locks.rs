//! Who keeps a lock from the tasks that wait for it.

use std::collections::{BTreeMap, BTreeSet};

use super::standing::{QUIET, Standing};
use super::{Row, Scene};
use crate::event::Place;
use crate::record::state::{Lock, Span};
use crate::record::task::{Mark, Task};
use crate::stack;

/// By lock, the task with the oldest future that asked for it and is not polled any more.
pub(super) type Abandoned<'a> = BTreeMap<u64, (u64, &'a Task, &'a Mark)>;

/// tokio's locks are fair: a free one goes to the first in its queue, polled or not.
pub(super) fn abandoned<'a>(rows: &[Row<'a>]) -> Abandoned<'a> {
    let mut abandoned = Abandoned::new();
    for Row { id, task, .. } in rows.iter().filter(|row| row.is_at_rest()) {
        for mark in task.marks.values().filter(|mark| mark.poll < task.polls) {
            if let Some(lock) = mark.lock {
                abandoned.entry(lock).or_insert((*id, task, mark));
            }
        }
    }
    abandoned
}

impl Scene<'_> {
    fn lock(&self, span: u64) -> Option<&Lock> {
        match self.recorder.spans.get(&span)? {
            Span::Lock(lock) => Some(lock),
            Span::Operation { .. } => None,
        }
    }

    /// Words for what `waiter` waits for.
    pub(super) fn describe_lock(&self, waiter: &Row, span: u64) -> Option<String> {
        let lock = self.lock(span)?;
        let name = |id, name: &str| match id == waiter.id {
            true => format!("{name} itself"),
            false => name.to_owned(),
        };
        let holders = lock.holders.iter().take(3).map(|holder| match holder {
            Some((id, lane, taken)) if self.recorder.tasks.contains_key(id) => {
                let spawned = lane.spawned_at.as_ref().filter(|_| *id != waiter.id);
                let spawned = spawned.map(|at| format!(" (from {at})"));
                let taken = taken.as_ref().and_then(|stack| stack.places().pop());
                let taken = taken.map(|at| format!(" since {at}"));
                name(*id, &lane.name) + &spawned.unwrap_or_default() + &taken.unwrap_or_default()
            }
            Some((_, lane, _)) => format!("a guard that outlived {}", lane.name),
            None => "a thread".to_owned(),
        });
        // `Mutex::default` names a line of tokio's.
        let mut text = match stack::is_own(&lock.made_at.file) {
            true => format!("the lock made at {}", lock.made_at),
            false => "a lock".to_owned(),
        };
        let mark = waiter.task.marks.values().rfind(|it| it.lock == Some(span));
        let frames = mark.and_then(|it| it.stack.as_ref()).map(|it| it.frames());
        for frame in frames.unwrap_or_default() {
            let method = frame.function.strip_prefix("tokio::sync::rwlock::");
            if let Some(method) =
                method.filter(|it| it.contains("::read") || it.contains("::write"))
            {
                text += if method.contains("::read") {
                    " (to read)"
                } else {
                    " (to write)"
                };
                break;
            }
        }
        if !lock.holders.is_empty() {
            text += &format!(", held by {}", Vec::from_iter(holders).join(" and "));
            text.extend(lock.movable.then_some(", unless the guard has moved"));
        } else if let Some((id, task, mark)) = self.abandoned.get(&span) {
            let at = mark.stack.as_ref().and_then(|stack| stack.awaits_at());
            let at = at.map_or(String::new(), |at: Place| format!(" at {at}"));
            let task = name(*id, &task.lane.name);
            text += &format!(", held for a future{at} that {task} has stopped polling");
        }
        Some(text)
    }

    /// Whether some tasks wait only for locks that they hold among themselves. Nothing that goes on
    /// elsewhere can help those.
    pub(super) fn has_lock_cycle(&self) -> bool {
        let mut stuck = BTreeMap::new();
        for row in &self.rows {
            if let Standing::Waiting(waits) = &row.standing
                && !waits.is_empty()
                && self.recorder.now - row.task.polled >= QUIET
            {
                let keepers = waits.iter().map(|wait| self.keepers(wait.lock?));
                stuck.extend(keepers.collect::<Option<Vec<_>>>().map(|all| (row.id, all)));
            }
        }
        loop {
            let before = BTreeSet::from_iter(stuck.keys().copied());
            let is_kept = |keepers: &Vec<u64>| keepers.iter().any(|id| before.contains(id));
            stuck.retain(|_, locks| locks.iter().all(is_kept));
            if stuck.len() == before.len() {
                return !stuck.is_empty();
            }
        }
    }

    /// The tasks that have to move before this lock is free, if they are known.
    fn keepers(&self, span: u64) -> Option<Vec<u64>> {
        let lock = self.lock(span)?;
        if lock.holders.is_empty() {
            return Some(vec![self.abandoned.get(&span)?.0]);
        }
        let holders = lock.holders.iter().flatten().map(|holder| holder.0);
        (!lock.movable).then(|| holders.collect())
    }
}
