//! A worker is stopped by a future that it made once, and polls in every round.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

#[tokio::main]
async fn main() {
    let (jobs, mut queue) = mpsc::channel(1);
    let (stop, mut stopped) = oneshot::channel();
    let worker = tokio::spawn(async move {
        let deadline = tokio::time::sleep(Duration::from_secs(2));
        tokio::pin!(deadline);
        loop {
            tokio::select! {
                _ = queue.recv() => {}
                _ = &mut stopped => break,
                () = &mut deadline => break,
            }
        }
    });
    for job in 0..100 {
        jobs.send(job).await.unwrap();
    }
    worker.await.unwrap();
    let _ = stop.send(());
}
