//! `spawn` is the shield: cancellation never travels through a `JoinHandle`. The task still dies
//! with the runtime, so someone has to await it before main returns.

use tokio::sync::oneshot;
use tokio::task::{JoinError, JoinHandle};
use tokio::time::{Duration, timeout};

async fn save(gate: oneshot::Receiver<()>) {
    let _ = gate.await;
    println!("saved all the same");
}

async fn handler(saving: &mut JoinHandle<()>) -> Result<(), JoinError> {
    saving.await?;
    println!("the handler replies");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let (open, gate) = oneshot::channel();
    let mut saving = tokio::spawn(save(gate));
    match timeout(Duration::from_millis(10), handler(&mut saving)).await {
        Ok(result) => return result,
        Err(_) => println!("the handler was cancelled"),
    }

    let _ = open.send(());
    saving.await
}
