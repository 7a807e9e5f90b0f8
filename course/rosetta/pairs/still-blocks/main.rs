//! `async { blocking() }` blocks just as it does in Python, and the compiler does not warn. More
//! workers would not help here: futures in one `join!` share a task, so only one runs at a time.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use tokio::task::{JoinError, spawn_blocking};

fn listen(bell: Receiver<()>, patience: Duration) -> &'static str {
    match bell.recv_timeout(patience) {
        Ok(()) => "heard the bell",
        Err(_) => "gave up",
    }
}

async fn ring(rope: Sender<()>) {
    let _ = rope.send(()); // Fails if the listener has given up.
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let (rope, bell) = mpsc::channel();
    let wrapped = async { listen(bell, Duration::from_millis(50)) };
    let (result, ()) = tokio::join!(biased; wrapped, ring(rope));
    println!("wrapped in async: {result}");

    let (rope, bell) = mpsc::channel();
    let threaded = spawn_blocking(|| listen(bell, Duration::from_secs(3600)));
    let (result, ()) = tokio::join!(biased; threaded, ring(rope));
    println!("on a thread: {}", result?);
    Ok(())
}
