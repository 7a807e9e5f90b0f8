//! A task has been served on one of its channels, and the other's sender waits for it to end.

use tokio::sync::mpsc::{Receiver, channel};

async fn order(orders: &mut Receiver<u32>) -> Option<u32> {
    orders.recv().await // waits: a message
}

async fn stop(stops: &mut Receiver<()>) {
    stops.recv().await; // waits: a message
}

#[tokio::main]
async fn main() {
    let ((orderer, mut orders), (_stopper, mut stops)) = (channel(1), channel(1));
    let worker = tokio::spawn(async move {
        loop {
            let next = async {
                order(&mut orders).await // waits
            };
            let end = async {
                stop(&mut stops).await // waits
            };
            let either = futures::future::select(Box::pin(end), Box::pin(next));
            either.await; // waits
        }
    });
    for number in 0..5 {
        orderer.send(number).await.unwrap();
        tokio::time::sleep(std::time::Duration::from_millis(5)).await;
    }
    worker.await.unwrap(); // waits
}
