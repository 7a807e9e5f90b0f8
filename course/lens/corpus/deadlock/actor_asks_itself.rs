//! An actor sends a request to its own mailbox, and waits for the reply.

use tokio::sync::{mpsc, oneshot};

type Mailbox = mpsc::Sender<oneshot::Sender<u32>>;

async fn ask(mailbox: &Mailbox) -> u32 {
    let (reply, answer) = oneshot::channel();
    mailbox.send(reply).await.unwrap();
    answer.await.unwrap() // waits: oneshot
}

#[tokio::main]
async fn main() {
    let (mailbox, mut requests): (Mailbox, _) = mpsc::channel(4);
    let own = mailbox.clone();
    tokio::spawn(async move {
        while let Some(reply) = requests.recv().await {
            let _ = reply.send(ask(&own).await + 1); // waits
        }
    });
    ask(&mailbox).await; // waits
}
