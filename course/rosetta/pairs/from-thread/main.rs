//! Channels and `Handle::spawn` work from any thread, but on a one-thread runtime the task moves
//! only while someone is in `Runtime::block_on`. Await the thread: a `join` would deadlock.

use std::error::Error;

use tokio::runtime::Handle;
use tokio::sync::oneshot::{self, error::RecvError};
use tokio::time::{Duration, sleep};

async fn double(n: u32) -> u32 {
    sleep(Duration::from_millis(10)).await;
    n * 2
}

fn worker(runtime: Handle, inbox: oneshot::Sender<&str>) -> Result<u32, RecvError> {
    let _ = inbox.send("hello from a thread");
    let (reply, answer) = oneshot::channel();
    runtime.spawn(async { reply.send(double(21).await) });
    answer.blocking_recv() // Right on a thread, but it panics in async code.
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), Box<dyn Error>> {
    let (sender, inbox) = oneshot::channel();
    let runtime = Handle::current();
    let thread = tokio::task::spawn_blocking(|| worker(runtime, sender));
    println!("the loop got: {}", inbox.await?);
    println!("the thread got: {}", thread.await??);
    Ok(())
}
