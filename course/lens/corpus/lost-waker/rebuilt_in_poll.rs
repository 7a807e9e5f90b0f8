//! Each poll makes a new `Sleep`, which takes the waker with it when it is dropped.

use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

struct Pause;

impl Future for Pause {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context) -> Poll<()> {
        pin!(tokio::time::sleep(Duration::from_millis(50))).poll(cx) // may wait
    }
}

#[tokio::main]
async fn main() {
    let task = tokio::spawn(async {
        Pause.await; // waits: kept no waker
    });
    task.await.unwrap(); // waits: another task
}
