//! Timers, locks, semaphores and oneshot channels, which tokio reports on in spans of their own.

use super::here::{Here, Operation, count_signs};
use super::state::{Recorder, Span};
use super::task::Sign;

impl Recorder {
    pub fn enter(&mut self, here: &mut Here, span: u64, address: usize) -> Option<()> {
        match self.spans.get(&span) {
            Some(Span::Lock(_)) => here.lock.get_or_insert((span, 0)).1 += 1,
            Some(Span::Operation { .. }) => {
                let operation = here.polls.last_mut()?.operation.get_or_insert(Operation {
                    span,
                    depth: 0,
                    ready: None,
                    cloned: false,
                });
                operation.depth += 1;
            }
            None => self.begin_poll(here, span, address)?,
        }
        Some(())
    }

    pub fn exit(&mut self, here: &mut Here, span: u64) -> Option<()> {
        match self.spans.get(&span) {
            Some(Span::Lock(_)) => {
                here.lock.as_mut()?.1 -= 1;
                here.lock.take_if(|lock| lock.1 == 0).map(drop)
            }
            Some(Span::Operation { .. }) => {
                let operation = &mut here.polls.last_mut()?.operation;
                operation.as_mut()?.depth -= 1;
                let operation = operation.take_if(|operation| operation.depth == 0)?;
                self.polled(here, operation)
            }
            None => self.end_poll(here, span, false),
        }
    }

    pub fn close(&mut self, here: &mut Here, span: u64) -> Option<()> {
        match self.spans.remove(&span) {
            Some(Span::Operation { task, .. }) => self.unblock(task?, span),
            Some(Span::Lock(_)) => None,
            None => self.end(here, span),
        }
    }

    fn polled(&mut self, here: &Here, operation: Operation) -> Option<()> {
        let (id, ready, span) = (here.task()?, operation.ready?, operation.span);
        let Span::Operation { task, owned } = self.spans.get_mut(&span)? else {
            return None;
        };
        let owned = *owned;
        // A future can move to another task.
        let before = std::mem::replace(task, Some(id).filter(|_| !ready));
        if let Some(before) = before.filter(|&before| ready || before != id) {
            self.unblock(before, span);
        }
        let lock = here.lock.map(|lock| lock.0);
        if ready {
            if let Some(Span::Lock(lock)) = lock.and_then(|lock| self.spans.get_mut(&lock)) {
                lock.promised += usize::from(!owned);
            }
            return self.progress(here).map(drop);
        }
        let stack = self.stack(here.depth());
        let task = self.tasks.get_mut(&id)?;
        task.mark(Sign::Blocked(span), stack, operation.cloned).lock = lock;
        count_signs(1);
        Some(())
    }

    fn unblock(&mut self, task: u64, span: u64) -> Option<()> {
        let marks = &mut self.tasks.get_mut(&task)?.marks;
        marks.remove(&Sign::Blocked(span)).map(drop)
    }

    /// A guard of the lock whose code is running has been made or dropped.
    pub fn guard(&mut self, here: &Here, made: bool) -> Option<()> {
        let task = here.task();
        let is_wanted = made && self.spare_stacks > 0;
        self.spare_stacks -= usize::from(is_wanted);
        let at = is_wanted.then(|| self.stack(here.depth())).flatten();
        let holder = task.and_then(|id| Some((id, self.tasks.get(&id)?.lane.clone(), at)));
        let Span::Lock(lock) = self.spans.get_mut(&here.lock?.0)? else {
            return None;
        };
        if made {
            lock.movable |= lock.promised == 0;
            lock.promised = lock.promised.saturating_sub(1);
            lock.holders.push(holder);
        } else if !lock.holders.is_empty() {
            // The guard may have been sent to another task, so failing our own it is the oldest.
            let mut holders = lock.holders.iter();
            let own = holders.position(|holder| holder.as_ref().map(|it| it.0) == task);
            lock.holders.remove(own.unwrap_or(0));
        }
        Some(())
    }
}
