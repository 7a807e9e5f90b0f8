//! An `async fn`'s future is Python's coroutine: code that does nothing until it is polled. The
//! slot that asyncio calls a Future is a `oneshot` channel, and a `Task` is a `JoinHandle`.

use std::error::Error;

use tokio::sync::oneshot;

async fn work(name: &str) -> u32 {
    println!("the {name} runs");
    42
}

async fn fill(slot: oneshot::Sender<u32>) {
    let _ = slot.send(work("task").await); // Fails only if the receiver has gone.
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), Box<dyn Error>> {
    let coroutine = work("coroutine");
    let (sender, slot) = oneshot::channel();
    let task = tokio::spawn(fill(sender));
    println!("made a coroutine, a slot and a task");

    // A sender dropped unused is an error here, where an unfilled asyncio Future would hang.
    println!("the slot holds {}", slot.await?);
    task.await?;
    println!("the coroutine returned {}", coroutine.await);
    Ok(())
}
