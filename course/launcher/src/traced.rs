//! Watches the main task from outside: each poll, its result, and each use of its waker.

use std::future::poll_fn;
use std::panic::Location;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Wake, Waker};

use crate::trace::{self, Source};

static STUCK: AtomicBool = AtomicBool::new(false);

/// Whether the last poll returned `Pending` and left nobody able to wake the task.
pub(crate) fn stuck() -> bool {
    STUCK.load(SeqCst)
}

/// Wraps the future that `main` gives to `block_on`, so that `--trace` shows its polls and wakes.
#[track_caller]
pub fn traced<F: Future>(future: F) -> impl Future<Output = F::Output> {
    let caller = Location::caller();
    let source = (caller.file(), caller.line());
    async move {
        let mut future = pin!(future);
        poll_fn(|cx| {
            trace::main_task("poll", "", source);
            // A new spy for each poll, so that its count of references speaks of this poll alone.
            let spy = Arc::new(Spy {
                waker: cx.waker().clone(),
                source,
                polling: true.into(),
                woken: false.into(),
            });
            let poll = future
                .as_mut()
                .poll(&mut Context::from_waker(&spy.clone().into()));
            spy.polling.store(false, SeqCst);

            let lost = Arc::strong_count(&spy) == 1 && !spy.woken.load(SeqCst);
            STUCK.store(poll.is_pending() && lost, SeqCst);
            match (poll.is_ready(), lost) {
                (true, _) => trace::main_task("Ready", "", source),
                (false, true) => trace::main_task("Pending", "waker=lost", source),
                (false, false) => trace::main_task("Pending", "waker=kept", source),
            }
            poll
        })
        .await
    }
}

/// Stands in for the runtime's waker.
struct Spy {
    waker: Waker,
    source: Source,
    polling: AtomicBool,
    woken: AtomicBool,
}

impl Wake for Spy {
    fn wake(self: Arc<Self>) {
        self.woken.store(true, SeqCst);
        trace::wake(self.polling.load(SeqCst), self.source);
        self.waker.wake_by_ref();
    }
}
