//! `Notify` looks like an `Event`, but does not stay set: `notify_waiters` reaches only those who
//! are waiting already. A `watch` channel of `bool` stays set, and can be cleared too.

use tokio::sync::{Notify, watch};
use tokio::time::{Duration, timeout};

async fn wait(name: &str, mut event: watch::Receiver<bool>) {
    if event.wait_for(|&is_set| is_set).await.is_ok() {
        println!("the {name} waiter goes on");
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let event = watch::Sender::new(false);
    // Plain `send` would store nothing at a moment when there is no receiver.
    let set = async { event.send_replace(true) };
    tokio::join!(biased; wait("early", event.subscribe()), set);
    wait("late", event.subscribe()).await;

    let notify = Notify::new();
    notify.notify_waiters();
    let late = timeout(Duration::from_millis(10), notify.notified());
    if late.await.is_err() {
        println!("on a Notify, it would wait for ever");
    }
}
