//! A place is a value, the permit, and is given back when that is dropped. Bind it to a name:
//! `let _ = …` drops it on the spot, and nothing is limited.

use std::cell::Cell;

use futures::future::join_all;
use tokio::sync::Semaphore;
use tokio::task::yield_now;

async fn job(places: &Semaphore, running: &Cell<u32>) -> u32 {
    let _permit = places.acquire().await.expect("nobody closes it");
    running.set(running.get() + 1);
    let seen = running.get();
    yield_now().await;
    running.set(running.get() - 1);
    seen
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let (places, running) = (Semaphore::new(2), Cell::new(0));
    let seen = join_all((0..5).map(|_| job(&places, &running))).await;
    println!("at most {} at once", seen.into_iter().fold(0, u32::max));
}
