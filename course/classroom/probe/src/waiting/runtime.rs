//! Runs an async check or demo on a one-thread tokio runtime, with a way out if it gets stuck.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;
use std::{io, process};

use lens::{Spy, Use};
use test_server::Server;
use tokio::runtime::Builder;
use tokio::time::sleep;

use super::watchdog::Watched;
use crate::Mistake::{BusyWait, Deadlock, LostWaker, MissedWake, SelfWakes};
use crate::fail;

/// On a paused clock, what has not happened by then never will.
pub(crate) const A_DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_POLLS: usize = 10_000;

/// Runs `check` on a paused clock, which jumps ahead whenever every task waits. Sleeps cost no
/// time, `tokio::time::Instant` measures them exactly, and a deadlock is found at once.
#[track_caller]
pub fn simulate(check: impl Future<Output = ()>) {
    run(pin!(check), true);
}

/// Runs `check` on the real clock, which real sockets need.
#[track_caller]
pub fn on_sockets(check: impl Future<Output = ()>) {
    run(pin!(check), false);
}

/// Runs a demo against a test-server of its own, and reports the error that it ends with.
#[track_caller]
pub fn with_server(demo: impl AsyncFnOnce(&Server) -> io::Result<()>) {
    on_sockets(async {
        if let Err(error) = async { demo(&Server::start()?).await }.await {
            eprintln!("error: {error}");
            lens::finish(None);
            process::exit(1);
        }
    });
}

#[track_caller]
fn run(check: Pin<&mut dyn Future<Output = ()>>, paused: bool) {
    let mut check = pin!(lens::traced(check));
    let runtime = Builder::new_current_thread()
        .enable_all()
        .start_paused(paused)
        .build()
        .expect("a runtime can be built");
    let _watched = Watched::new(runtime.handle());
    let (spies, mut polls) = (RefCell::new(Vec::new()), 0);
    let spied = poll_fn(|cx| {
        let real = cx.waker().clone();
        let (spy, waker) = Spy::new(move |used| {
            if used == Use::Wake {
                real.wake_by_ref();
            }
        });
        let poll = check.as_mut().poll(&mut Context::from_waker(&waker));
        polls += 1;
        if paused && polls == MOST_POLLS && poll.is_pending() {
            let mistake = if spy.fired() { SelfWakes } else { BusyWait };
            fail(mistake, "It was woken 10,000 times and did not finish.");
        }
        spies.borrow_mut().push(spy);
        spies.borrow_mut().retain(Spy::is_kept);
        poll
    });
    if !paused {
        return runtime.block_on(spied);
    }
    runtime.block_on(async {
        let mut spied = pin!(spied);
        tokio::select! {
            biased;
            () = sleep(A_DAY) => {}
            () = &mut spied => return,
        }
        if !spies.borrow().iter().any(Spy::is_kept) {
            fail(LostWaker, "It waits, and nobody holds its waker.");
        }
        match poll_fn(|cx| Poll::Ready(spied.as_mut().poll(cx))).await {
            Poll::Ready(()) => fail(MissedWake, "It could go on, but was not woken."),
            Poll::Pending => fail(Deadlock, "Every task waits, and nothing will wake one."),
        }
    });
}
