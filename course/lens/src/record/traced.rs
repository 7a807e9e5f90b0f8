//! Watches the main task from outside, because tokio says nothing of `block_on`'s waker.

use std::future::poll_fn;
use std::panic::Location;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::thread;

use tokio::runtime::Handle;

use super::here::{Here, poll_address};
use super::log::What;
use super::state::{Look, Main, Recorder, with};
use super::task::Role;
use crate::spy::{Spy, Use};
use crate::stack;

/// Wraps the future that `main` gives to `block_on`, so that its polls and wakes can be seen. If
/// the recorder has not been [started](crate::start), it only passes them on.
#[track_caller]
pub fn traced<F: Future>(future: F) -> impl Future<Output = F::Output> {
    let caller = Location::caller();
    async move {
        let mut future = pin!(future);
        match with(|recorder, here| recorder.begin_main(here, caller)) {
            Some(id) => {
                let _ending = Ending(id);
                poll_fn(|cx| poll_main(id, future.as_mut(), cx)).await
            }
            None => future.await,
        }
    }
}

/// A stack is read as far as this function, by its name.
fn poll_main<F: Future>(id: u64, future: Pin<&mut F>, cx: &Context) -> Poll<F::Output> {
    let (waker, address) = (cx.waker().clone(), poll_address(256));
    let Some(number) = with(|recorder, here| recorder.begin_main_poll(here, id, &waker, address))
    else {
        return Poll::Pending;
    };
    let spy = spy(id, number, waker);
    let poll = future.poll(&mut Context::from_waker(&spy));
    match with(|recorder, here| recorder.end_main_poll(here, id, poll.is_ready())) {
        // The run is to fail, and must not get to its end because the watchdog had a look.
        Some(Look::WentOn) => Poll::Pending,
        _ => poll,
    }
}

/// With a new waker for each poll, no future can think that it holds this one already.
fn spy(id: u64, poll: u64, waker: Waker) -> Waker {
    let tell = move |used| {
        with(|recorder, here| recorder.used(here, id, poll, used));
        if used == Use::Wake {
            waker.wake_by_ref();
        }
    };
    Spy::new(tell).1
}

struct Ending(u64);

impl Drop for Ending {
    fn drop(&mut self) {
        with(|recorder, here| {
            here.polls.pop_if(|poll| poll.task == self.0);
            recorder.main.take_if(|main| main.task == self.0);
            let task = recorder.tasks.remove(&self.0)?;
            let (polls, end) = (task.polls, None);
            let at = task.stack_in(polls);
            let what = Some(What::Dropped { polls, end }).filter(|_| !thread::panicking())?;
            recorder.record(&task.lane, what, at, None)
        });
    }
}

impl Recorder {
    fn begin_main(&mut self, here: &mut Here, caller: &Location) -> Option<u64> {
        /// Far from the numbers of spans.
        static NEXT: AtomicU64 = AtomicU64::new(u64::MAX);
        if let Some(outer) = here.task() {
            match self.tasks.get(&outer)?.role {
                Role::Main | Role::Spawned => return None,
                Role::Job => {}
                // tokio's own span for this `block_on`.
                Role::Untraced => {
                    here.polls.pop();
                    self.log.void(self.tasks.remove(&outer)?.logged[2]);
                }
            }
        }
        let id = NEXT.fetch_sub(1, Relaxed);
        let at = stack::place(caller.file(), caller.line());
        self.spawn(here, id, Role::Main, at);
        self.main.get_or_insert(Main {
            task: id,
            runtime: Handle::try_current().ok(),
            waker: Waker::noop().clone(),
            look: Look::None,
        });
        Some(id)
    }

    /// Returns the number of the poll, or `None` if there is to be none.
    fn begin_main_poll(
        &mut self,
        here: &mut Here,
        id: u64,
        waker: &Waker,
        address: usize,
    ) -> Option<u64> {
        if let Some(main) = self.main.as_mut().filter(|main| main.task == id) {
            main.waker.clone_from(waker);
            match main.look {
                Look::Asked => main.look = Look::Running,
                Look::WentOn => return None,
                _ => {}
            }
        }
        self.begin_poll(here, id, address);
        Some(self.tasks.get(&id)?.polls)
    }

    fn end_main_poll(&mut self, here: &mut Here, id: u64, ready: bool) -> Option<Look> {
        let is_a_look = matches!(self.look(), Look::Running | Look::WentOn);
        self.end_poll(here, id, ready && !is_a_look);
        if ready && !is_a_look {
            self.tasks.remove(&id);
        }
        let main = self.main.as_mut().filter(|main| main.task == id)?;
        if main.look == Look::Running {
            main.look = if ready { Look::WentOn } else { Look::Done };
        }
        Some(main.look)
    }

    fn used(&mut self, here: &mut Here, id: u64, poll: u64, used: Use) -> Option<()> {
        match used {
            Use::Wake => self.woken(here, id, false),
            Use::Clone(number) => {
                let sign = self.cloned(here, id)?;
                let clones = &mut self.tasks.get_mut(&id)?.clones;
                clones.insert((poll, number), sign).map(drop)
            }
            Use::Drop(number) => {
                self.dropped(here, id);
                let task = self.tasks.get_mut(&id)?;
                let sign = task.clones.remove(&(poll, number))?;
                task.marks.get_mut(&sign).map(|mark| mark.clones -= 1)
            }
        }
    }
}
