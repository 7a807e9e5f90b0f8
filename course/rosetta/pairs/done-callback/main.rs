//! A task has no callbacks. Code after the await does for success, but an abort or a panic skips
//! it: what must run every time goes in the `Drop` of a guard.

use std::future::{pending, ready};

use tokio::task::{JoinError, JoinHandle};

struct OnDone(&'static str);

impl Drop for OnDone {
    fn drop(&mut self) {
        println!("{}: done", self.0);
    }
}

async fn job(work: impl Future<Output = ()>, _guard: OnDone) {
    work.await;
    println!("the code after the await ran");
}

fn start(name: &'static str, work: impl Future<Output = ()> + Send + 'static) -> JoinHandle<()> {
    // Make the guard out here: a task aborted before its first poll runs none of its body.
    tokio::spawn(job(work, OnDone(name)))
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    start("finished job", ready(())).await?;

    let stuck = start("cancelled job", pending());
    stuck.abort();
    assert!(stuck.await.is_err_and(|error| error.is_cancelled()));
    Ok(())
}
