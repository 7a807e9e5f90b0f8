//! Runs an async check or demo on a one-thread tokio runtime, with a way out if it gets stuck.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{io, process};

use test_server::Server;
use tokio::runtime::Builder;
use tokio::time::sleep;

use crate::Mistake::{SelfWakes, WrongResult};
use crate::fail;
use crate::report::{REPORT, TRACE};
use crate::trace::poll_aloud;

/// Runs `check` on a paused clock, which jumps ahead whenever every task waits. Sleeps cost no
/// time, `tokio::time::Instant` measures them exactly, and a deadlock is found at once.
pub fn simulate(check: impl Future<Output = ()>) {
    run(pin!(check), true);
}

/// Runs `check` on the real clock, which real sockets need.
pub fn on_sockets(check: impl Future<Output = ()>) {
    run(pin!(check), false);
}

/// Runs a demo against a test-server of its own, and reports the error that it ends with.
pub fn with_server(demo: impl AsyncFnOnce(&Server) -> io::Result<()>) {
    on_sockets(async {
        if let Err(error) = async { demo(&Server::start()?).await }.await {
            eprintln!("error: {error}");
            process::exit(1);
        }
    });
}

fn run(mut check: Pin<&mut dyn Future<Output = ()>>, paused: bool) {
    let patience = match (paused, REPORT.get()) {
        (true, _) => Duration::from_secs(24 * 60 * 60),
        // A little less than the checker's own limit, which can only say `never-yielded`.
        (false, Some(_)) => Duration::from_millis(2000),
        (false, None) => Duration::from_secs(5),
    };
    let runtime = Builder::new_current_thread()
        .enable_all()
        .start_paused(paused)
        .build()
        .expect("a runtime can be built");
    let mut polls = 0;
    let counted = poll_fn(|cx| {
        polls += 1;
        if paused && polls == 10_000 {
            fail(SelfWakes, "It was woken 10,000 times and did not finish.");
        }
        if TRACE.load(SeqCst) {
            poll_aloud(check.as_mut(), cx)
        } else {
            check.as_mut().poll(cx)
        }
    });
    runtime.block_on(async {
        tokio::select! {
            biased;
            () = sleep(patience) => {
                fail(WrongResult, "It is stuck: every task waits, and nothing will wake one.")
            }
            () = counted => {}
        }
    });
}
