use std::time::Duration;

use tokio::sync::mpsc::Receiver;

pub async fn next_batch<T>(messages: &mut Receiver<T>, size: usize, patience: Duration) -> Vec<T> {
    let Some(first) = messages.recv().await else {
        return Vec::new();
    };
    let mut batch = vec![first];
    let mut deadline = std::pin::pin!(tokio::time::sleep(patience));
    while batch.len() < size {
        tokio::select! {
            // `recv` is cancel safe: if the deadline wins, no message has been taken.
            message = messages.recv() => match message {
                Some(message) => batch.push(message),
                None => break,
            },
            () = &mut deadline => break,
        }
    }
    batch
}
