//! A future stores its waker once, and a thread wakes it. A timer causes polls in between.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Poll;
use std::time::Duration;

#[tokio::main]
async fn main() {
    let (due, mut thread) = (Arc::new(AtomicBool::new(false)), None);
    let timer = std::future::poll_fn(|cx| {
        thread.get_or_insert_with(|| {
            let (due, waker) = (due.clone(), cx.waker().clone());
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_secs(2));
                due.store(true, SeqCst);
                waker.wake();
            })
        });
        match due.load(SeqCst) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    });
    tokio::join!(timer, tokio::time::sleep(Duration::from_millis(10)));
}
