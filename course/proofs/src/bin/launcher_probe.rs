//! Does with the launcher what no finished step does, but a learner's edit may. `tests/launcher.rs`
//! names one of the programs below in `PROBE`, because the arguments are the launcher's.

use std::env;
use std::future::{pending, poll_fn};
use std::io::{self, Write};
use std::process::ExitCode;
use std::task::{Poll, Waker};
use std::time::Duration;

use launcher::{Output, traced};
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tracing::{trace, trace_span};

const RESPONSE: &[u8] = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi";

fn main() -> ExitCode {
    match env::var("PROBE").unwrap_or_default().as_str() {
        "step" => launcher::run("the news", |_, mut out| out.write_all(RESPONSE)),
        "draft" => launcher::draft("the reason", |_, mut out| out.write_all(RESPONSE)),
        "wget" => launcher::wget(|_| Ok(Vec::new())),
        "surplus" => launcher::run("", |_, out| surplus(out)),
        "lost_waker" => launcher::run("", |_, out| after_response(out, pending())),
        "unused_waker" => launcher::draft("the reason", |_, out| after_response(out, unwoken())),
        "dropped_waker" => launcher::run("", |_, out| after_response(out, dropped_waker())),
        "missed_wake" => launcher::run("", |_, out| after_response(out, missed_wake())),
        "after_the_end" => launcher::run("", |_, out| after_response(out, after_the_end())),
        "std_lock" => launcher::run("", |_, _| block_on(std_lock())),
        "tokio_lock" => launcher::run("", |_, _| block_on(tokio_lock())),
        "spin" => launcher::run("", |_, _| block_on(spin())),
        "stuck_task" => launcher::run("", |_, _| block_on(stuck_task())),
        "nap" => launcher::run("", |_, out| after_response(out, nap())),
        "self_wake" => launcher::run("", |_, out| after_response(out, self_wake())),
        "two_tasks" => launcher::run("", |_, out| after_response(out, two_tasks())),
        other => panic!("PROBE={other:?} names no program"),
    }
}

fn after_response(mut out: Output, work: impl Future<Output = ()>) -> io::Result<()> {
    out.write_all(RESPONSE)?;
    block_on(work)
}

fn block_on(work: impl Future<Output = ()>) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_time().build()?;
    runtime.block_on(traced(work));
    Ok(())
}

/// Goes on after the response, with a word, more than a pipe holds, and a last word.
fn surplus(mut out: Output) -> io::Result<()> {
    out.write_all(RESPONSE)?;
    out.write_all(b"more")?;
    out.write_all(&vec![b'-'; 2 << 20])?;
    out.write_all(b"end")
}

async fn unwoken() {
    let mut kept = Waker::noop().clone();
    poll_fn(|cx| {
        kept.clone_from(cx.waker());
        Poll::Pending
    })
    .await
}

async fn dropped_waker() {
    poll_fn(|cx| {
        let waker = cx.waker().clone();
        tokio::spawn(async { drop(waker) });
        Poll::Pending
    })
    .await
}

/// Its result is there after the first poll. Another task is alive, as if it waited for a socket.
async fn missed_wake() {
    tokio::spawn(pending::<()>());
    let mut kept = None;
    poll_fn(|cx| match kept.replace(cx.waker().clone()) {
        Some(_) => Poll::Ready(()),
        None => Poll::Pending,
    })
    .await
}

async fn after_the_end() {
    tokio::spawn(async {
        trace!("eof_received");
        pending::<()>().await
    });
    unwoken().await
}

async fn std_lock() {
    static LOCK: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _guard = LOCK.lock();
    let _ = tokio::spawn(async { drop(LOCK.lock()) }).await;
}

async fn tokio_lock() {
    let lock = tokio::sync::Mutex::new(());
    let _guard = lock.lock().await;
    drop(lock.lock().await);
}

async fn stuck_task() {
    let _ = tokio::spawn(unwoken()).await;
}

async fn spin() {
    loop {
        tokio::task::yield_now().await;
    }
}

async fn nap() {
    tokio::time::sleep(Duration::from_secs(4)).await;
    trace!("awake");
}

async fn self_wake() {
    let mut first = true;
    poll_fn(|cx| {
        if !std::mem::take(&mut first) {
            return Poll::Ready(());
        }
        trace!("wake");
        cx.waker().wake_by_ref();
        trace!("Pending");
        Poll::Pending
    })
    .await
}

async fn two_tasks() {
    let (done, finished) = oneshot::channel();
    tokio::spawn(async { trace!(text = %"two\nlines", "first") });
    tokio::spawn(async {
        let _span = trace_span!("unseen").entered();
        trace!(a = 1, b = 2, "second");
        done.send(())
    });
    let _ = finished.await;
}
